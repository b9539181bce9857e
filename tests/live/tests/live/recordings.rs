//! Recordings replay exactly, whole, as a ring, and cut short.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_live::recording::{Recording, Replay};
use bt_rules::interpreter::Output;
use bt_runtime::World;
use bt_runtime::live::Keep;
use reloads::before::{Game, Monster};

use crate::fight::{self, assert_same, populate, replay, turns};
use crate::sheets::{Sheets, model};

#[test]
fn an_agent_chosen_in_mid_fight_replays_and_no_other_is_interpreted() {
    let mut world = World::<Game>::new(0);
    populate(&mut world, 4);
    for round in 0..12 {
        turns(&mut world, 7);
        let id = world.ids().nth(round % world.len()).unwrap();
        world.start_recording(Keep::UntilSaved);
        assert!(world.record(id));
        assert_eq!(world.interpreted(), 1);
        let (mut lines, mut file) = (Vec::new(), Vec::new());
        for _ in 0..3 {
            lines.extend(fight::of(&turns(&mut world, 8), id));
            file.extend(world.save_recording());
            assert_eq!(replay(&Recording::read(&file).unwrap()), lines);
        }
        world.stop_recording();
        assert_eq!((world.interpreted(), world.save_recording()), (0, vec![]));
    }
}

#[test]
fn a_ring_keeps_the_last_seconds_and_stops_growing() {
    let mut world = World::<Game>::new(0);
    world.start_recording(Keep::Seconds(2));
    world.record_all(Monster::Ogre);
    populate(&mut world, 1);
    let (ogre, mut lines, mut sizes) = (world.pool(Monster::Ogre).ids().next().unwrap(), Vec::new(), Vec::new());
    for round in 0..12 {
        lines.extend(fight::of(&turns(&mut world, 67), ogre));
        if round == 4 {
            world.reload(&Sheets::of("after").patch()).unwrap();
            lines.extend(fight::of(&turns(&mut world, 20), ogre));
        }
        let file = world.save_recording();
        let recording = Recording::read(&file).unwrap();
        let first = recording.takes[0].world_tick;
        assert!((60..75).contains(&(world.now() - first)));
        assert_eq!(recording.takes.len(), if round == 4 { 2 } else { 1 });
        lines.retain(|line| line.tick >= first);
        assert_eq!(replay(&recording), lines);
        sizes.push(file.len());
    }
    assert!(sizes[11] < sizes[5] * 5 / 4, "{sizes:?}");
}

#[test]
fn a_file_cut_anywhere_plays_up_to_the_cut() {
    let mut world = World::<Game>::new(0);
    let wolf = world.spawn(Monster::Wolf);
    world.record(wolf);
    let (lines, file) = (turns(&mut world, 50), world.save_recording());
    let mut longest = 0;
    for end in (0..8).chain((8..file.len()).step_by(13)) {
        let padded = [&file[..end], if end > 6 { &[0; 16] } else { &[] }].concat();
        let recording = Recording::read(&padded).unwrap();
        let played = replay(&recording);
        assert!(lines.starts_with(&played) && played.len() >= longest && recording.cut == (end != 6));
        longest = played.len();
    }
    assert!(longest > 3);
    assert_same(&replay(&Recording::read(&file).unwrap()), &lines);
}

#[test]
fn edited_sheets_go_differently_from_the_tick_on_which_the_edit_matters() {
    let mut world = World::<Game>::new(1);
    let ogre = world.spawn(Monster::Ogre);
    world.record(ogre);
    world.update(ogre, |it| it.distance = 1.0);
    (0..40).for_each(|_| _ = fight::tick(&mut world));
    let take = Recording::read(&world.save_recording()).unwrap().takes.remove(0);
    let first_difference = |sheets: Sheets| {
        let take = take.against(&model(&sheets.patch())).unwrap();
        let mut replay = Replay::new(&take);
        take.steps.iter().position(|step| {
            let mut out = Output::default();
            replay.step(step, &mut out, |_| ());
            out.events != step.events
        })
    };
    let renumbered = Sheets::of("before")
        .with("hp,int,max_hp", "rage,int,,,,\nhp,int,max_hp")
        .with("Slam,20", "Sit,1,,,,,,,,,,,0\nSlam,20");
    assert_eq!(first_difference(renumbered.clone()), None);
    assert_eq!(first_difference(renumbered.with("Slam,20", "Slam,17")), Some(17));
}

#[test]
fn a_world_whose_leaf_has_panicked_still_saves_its_ring() {
    let mut world = World::<Game>::new(0);
    let wolf = world.spawn(Monster::Wolf);
    world.record(wolf);
    let lines = Vec::from_iter((0..3).flat_map(|_| fight::tick(&mut world)));
    // `Run` adds to it.
    world.update(wolf, |it| it.steps = i32::MAX);
    assert!(catch_unwind(AssertUnwindSafe(|| fight::tick(&mut world))).is_err() && world.is_poisoned());
    assert_same(&replay(&Recording::read(&world.save_recording()).unwrap()), &lines);
}
