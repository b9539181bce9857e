//! Any bytes with a sound checksum are refused, or are a world that can be played and saved again.

use std::sync::LazyLock;

use bt_runtime::{Agent, OnChange, PackId, World};

use crate::forge::forge;
use crate::game::{Game, Monster};

/// A world in mid-fight and one of its agents, without their checksums.
static SOUND: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let mut world = World::<Game>::new(1);
    let ids = [Monster::Knight, Monster::Hound, Monster::Knight, Monster::Hound].map(|monster| world.spawn(monster));
    ids[..2].iter().for_each(|&id| _ = world.set_pack(id, Some(PackId(9))));
    (0..40).for_each(|_| world.tick(&()));
    world.despawn(ids[2], &());
    [world.snapshot(), world.agent(ids[1]).unwrap().snapshot()].map(|bytes| bytes[..bytes.len() - 4].to_vec())
});

pub fn restore(edits: &[u8]) {
    if let Ok(world) = World::restore(&forge(&SOUND[0], edits), OnChange::Restart) {
        play(world);
    }
    if let Ok(agent) = Agent::restore(&forge(&SOUND[1], edits), OnChange::Restart) {
        let mut world = World::new(0);
        world.insert(agent);
        play(world);
    }
}

fn play(mut world: World<Game>) {
    let saved = world.snapshot();
    assert_eq!(World::<Game>::restore(&saved, OnChange::Refuse).unwrap().snapshot(), saved);
    world.spawn(Monster::Hound);
    for _ in 0..6 {
        world.ids().for_each(|id| _ = world.agent(id).unwrap().playing(&()));
        world.tick(&());
    }
    let ids: Vec<_> = world.ids().collect();
    assert_eq!(ids.len(), world.len());
    assert!(ids.into_iter().all(|id| world.despawn(id, &())));
}
