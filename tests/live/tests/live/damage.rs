//! Damaged files, also with a checksum that passes.

use bt_live::patch::Patch;
use bt_live::recording::Recording;
use bt_rules::model::{Body, Expr, Model, Step};
use bt_runtime::World;
use bt_runtime::live::{Keep, ReloadError};
use reloads::before::{Game, Monster};

use crate::fight::{populate, replay, turns};
use crate::sheets::Sheets;

fn reseal(patch: &mut [u8]) {
    let (sealed, sum) = patch.split_last_chunk_mut().unwrap();
    *sum = crc32fast::hash(sealed).to_le_bytes();
}

#[test]
fn a_patch_that_is_cut_or_has_a_flipped_bit_is_corrupt() {
    let (mut patch, mut world) = (Sheets::of("after").patch(), World::<Game>::new(0));
    for at in (0..patch.len()).step_by(7) {
        assert_eq!(world.reload(&patch[..at]), Err(ReloadError::Corrupt));
        patch[at] ^= 4;
        assert_eq!(world.reload(&patch), Err(ReloadError::Corrupt));
        patch[at] ^= 4;
    }
    patch[4] = 2;
    reseal(&mut patch);
    assert_eq!(world.reload(&patch), Err(ReloadError::Version(2)));
}

#[test]
fn a_bad_model_with_a_good_checksum_is_refused() {
    fn first_step(model: &mut Model) -> &mut Step {
        let Body::Patterns(rows) = &mut model.trees[model.monsters[0].tree].body else { panic!() };
        &mut rows[0].steps.value[0]
    }
    let faults: [fn(&mut Model); 6] = [
        |model| *first_step(model) = Step::Action(99),
        |model| *first_step(model) = Step::Tree(model.monsters[0].tree),
        |model| model.conditions[0].when.as_mut().unwrap().value = Expr::Condition(0),
        |model| model.conditions[0].when.as_mut().unwrap().value = Expr::Variable(0),
        |model| model.variables[0].default = Expr::Variable(0),
        |model| _ = model.monsters[1].stats.pop(),
    ];
    for fault in faults {
        let mut patch = Patch::read(&Sheets::of("before").patch()).unwrap();
        fault(&mut patch.model);
        assert_eq!(World::<Game>::new(0).reload(&patch.write()), Err(ReloadError::Corrupt));
    }
}

#[test]
fn a_patch_with_random_bytes_is_refused_or_plays() {
    let (original, mut rng, mut accepted) = (Sheets::of("after").patch(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..600 {
        let mut patch = original.clone();
        let at = rng.usize(6..patch.len() - 4);
        patch[at] = if rng.bool() { rng.u8(..8) } else { patch[at] ^ 1 << rng.u8(..8) };
        reseal(&mut patch);
        let mut world = World::<Game>::new(0);
        populate(&mut world, 1);
        turns(&mut world, 3);
        if world.reload(&patch).is_ok() {
            accepted += 1;
            turns(&mut world, 25);
        }
    }
    assert!((100..500).contains(&accepted), "{accepted}");
}

#[test]
fn a_recording_with_random_bytes_is_refused_or_plays() {
    let mut world = World::<Game>::new(0);
    populate(&mut world, 1);
    turns(&mut world, 30);
    world.start_recording(Keep::UntilSaved);
    [Monster::Ogre, Monster::Wolf, Monster::Sentry].into_iter().for_each(|monster| world.record_all(monster));
    turns(&mut world, 40);
    let (original, mut rng, mut accepted) = (world.save_recording(), fastrand::Rng::with_seed(1), 0);
    let length = |at: usize| u32::from_le_bytes(*original[at..].first_chunk().unwrap()) as usize;
    let frames = std::iter::successors(Some(6), |&at| Some(at + length(at) + 8).filter(|&next| next < original.len()));
    let frames = Vec::from_iter(frames.map(|at| at + 4..at + length(at) + 8));
    for _ in 0..600 {
        // The first two hold the sheets and the starting states.
        let frame = frames[if rng.bool() { rng.usize(..2) } else { rng.usize(..frames.len()) }].clone();
        let mut file = original.clone();
        file[rng.usize(frame.start..frame.end - 4)] = rng.u8(..12);
        reseal(&mut file[frame]);
        accepted += Recording::read(&file).map(|recording| replay(&recording)).iter().count();
    }
    assert!((100..550).contains(&accepted), "{accepted}");
}
