//! A patch or a recording with a sound checksum is refused, or can be played.

use std::sync::LazyLock;

use bt_codegen::{Diagnostics, Project};
use bt_live::recording::{Recording, Replay};
use bt_rules::interpreter::Output;
use bt_runtime::live::Keep;
use bt_runtime::{Named, OnChange, World};

use crate::forge::forge;
use crate::game::{Game, Monster};

const CHECKSUM: usize = 4;
const HEADER: usize = 6;

static PATCH: LazyLock<Vec<u8>> = LazyLock::new(|| {
    bt_codegen::patch(&Project::load("tests/proof/sheets/saved".as_ref(), &mut Diagnostics::default()))
});

/// The header, and the contents of each frame.
static RECORDING: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> = LazyLock::new(|| {
    let mut world = in_mid_fight();
    world.start_recording(Keep::UntilSaved);
    Monster::ALL.iter().for_each(|&monster| world.record_all(monster));
    (0..6).for_each(|_| world.tick(&()));
    let (file, mut frames) = (world.save_recording(), Vec::new());
    let mut rest = &file[HEADER..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let (contents, after) = after.split_at(u32::from_le_bytes(*length) as usize);
        frames.push(contents.to_vec());
        rest = &after[CHECKSUM..];
    }
    (file[..HEADER].to_vec(), frames)
});

fn in_mid_fight() -> World<Game> {
    let mut world = World::new(1);
    Monster::ALL.iter().for_each(|&monster| _ = world.spawn(monster));
    (0..8).for_each(|_| world.tick(&()));
    world
}

/// The process keeps each patch that it accepts, so a run ends at the memory limit after some minutes.
pub fn reload(edits: &[u8]) {
    let mut world = in_mid_fight();
    if world.reload(&forge(&PATCH[..PATCH.len() - CHECKSUM], edits)).is_ok() {
        Monster::ALL.iter().for_each(|&monster| _ = world.spawn(monster));
        (0..6).for_each(|_| world.tick(&()));
        world.ids().for_each(|id| _ = world.why(id, &()).unwrap());
        World::restore_with(world.patch().unwrap(), &world.snapshot(), OnChange::Restart).unwrap();
    }
}

/// The first byte picks the frame that the rest edits.
pub fn replay(input: &[u8]) {
    let (Some((&choice, edits)), (header, frames)) = (input.split_first(), &*RECORDING) else { return };
    let mut file = header.clone();
    for (number, frame) in frames.iter().enumerate() {
        let sealed = forge(frame, if number == usize::from(choice) % frames.len() { edits } else { &[] });
        file.extend(((sealed.len() - CHECKSUM) as u32).to_le_bytes());
        file.extend(sealed);
    }
    let sound = bt_live::patch::Patch::read(&PATCH).unwrap().model.into();
    for take in Recording::read(&file).map(|it| it.takes).unwrap_or_default() {
        for take in take.against(&sound).into_iter().chain([take]) {
            let mut replay = Replay::new(&take);
            take.steps.iter().for_each(|step| _ = replay.step(step, &mut Output::default(), |_| ()));
        }
    }
}
