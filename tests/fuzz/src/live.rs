//! A patch, a recording or a snapshot after a reload that has a sound checksum is refused, or can be played.

use std::sync::{Arc, LazyLock};

use bt_live::recording::{Recording, Replay};
use bt_rules::interpreter::Output;
use bt_rules::model::Model;
use bt_runtime::live::{Keep, Patch};
use bt_runtime::{Events, Named, OnChange, PackId, World};
use reloads::before::{Game, Monster};
use reloads::{Weather, after};

use crate::forge::forge;

const CHECKSUM: usize = 4;
const HEADER: usize = 6;

const PATCH: &[u8] = include_bytes!("../../live/stored/v1/after.btp");
const WEATHER: Weather = Weather { is_clear: true };

static SOUND: LazyLock<Patch<Game>> = LazyLock::new(|| Patch::load(PATCH).unwrap());
static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| bt_live::patch::Patch::read(PATCH).unwrap().model.into());

/// The header, and the contents of each frame. It goes through a reload.
static RECORDING: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> = LazyLock::new(|| {
    let mut world = in_mid_fight();
    world.start_recording(Keep::UntilSaved);
    Monster::ALL.iter().for_each(|&monster| world.record_all(monster));
    fight(&mut world, 3);
    world.apply(&SOUND);
    fight(&mut world, 9);
    let (file, mut frames) = (world.save_recording(), Vec::new());
    let mut rest = &file[HEADER..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let (contents, after) = after.split_at(u32::from_le_bytes(*length) as usize);
        frames.push(contents.to_vec());
        rest = &after[CHECKSUM..];
    }
    (file[..HEADER].to_vec(), frames)
});

/// Of agents that carry their locks.
static SNAPSHOT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut world = in_mid_fight();
    world.apply(&SOUND);
    world.snapshot()
});

fn in_mid_fight() -> World<Game> {
    let mut world = World::new(1);
    for &monster in Monster::ALL.iter().chain(Monster::ALL) {
        let id = world.spawn(monster);
        world.set_pack(id, Some(PackId(1)));
    }
    fight(&mut world, 4);
    world
}

/// Every second agent is struck now and then.
fn fight(world: &mut World<Game>, ticks: usize) {
    for _ in 0..ticks {
        let now = world.now() as usize;
        for &monster in Monster::ALL {
            world.pool(monster).update(|index, it| {
                (it.distance, it.hit) = (1.0, index == 1 && now % 4 == 2);
                it.hp = it.hp.saturating_sub(40 * i32::from(it.hit));
            });
        }
        world.tick(&WEATHER);
    }
}

pub fn reload(edits: &[u8]) {
    let Ok(patch) = Patch::load(&forge(&PATCH[..PATCH.len() - CHECKSUM], edits)) else { return };
    let mut world = in_mid_fight();
    world.apply(&patch);
    Monster::ALL.iter().for_each(|&monster| _ = world.spawn(monster));
    world.record_all(Monster::Sentry);
    fight(&mut world, 3);
    for id in world.ids() {
        world.why(id, &WEATHER).unwrap();
        world.agent(id).unwrap().tick(&WEATHER, &mut Events::new());
    }
    let mut world = World::restore_with(&patch, &world.snapshot(), OnChange::Restart).unwrap();
    fight(&mut world, 10);
    world.apply(&SOUND);
    fight(&mut world, 1);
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
    for take in Recording::read(&file).map(|it| it.takes).unwrap_or_default() {
        for take in take.against(&MODEL).into_iter().chain([take]) {
            let mut replay = Replay::new(&take);
            take.steps.iter().for_each(|step| _ = replay.step(step, &mut Output::default(), |_| ()));
        }
    }
}

pub fn restore(edits: &[u8]) {
    let snapshot = forge(&SNAPSHOT[..SNAPSHOT.len() - CHECKSUM], edits);
    if let Ok(mut world) = World::restore_with(&SOUND, &snapshot, OnChange::Restart) {
        world.snapshot();
        fight(&mut world, 10);
    }
    if let Ok(mut world) = World::<after::Game>::restore(&snapshot, OnChange::Restart) {
        (0..10).for_each(|_| world.tick(&WEATHER));
    }
}
