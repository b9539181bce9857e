//! Snapshots of the game in `sheets/saved`.

mod changes;
mod damage;
mod restarts;
mod stored;

use std::fmt::Write;

use bt_runtime::{PackId, World};

game!("saved");

/// A world in mid-fight, with packs, running timers and a vacant id.
fn battle() -> World<Game> {
    let mut world = World::new(2026);
    for number in 0..7 {
        let id = world.spawn([Monster::Knight, Monster::Hound][number % 2]);
        world.set_pack(id, (number < 4).then_some(PackId(9)));
    }
    play(&mut world, 40);
    let third = world.ids().nth(2).unwrap();
    world.despawn(third, &());
    play(&mut world, 7);
    world
}

/// Hurts the agents in turn, and gives a line for each event.
fn play(world: &mut World<Game>, ticks: u32) -> String {
    let mut log = String::new();
    for _ in 0..ticks {
        let tick = world.now();
        if let Some(id) = { world.ids().nth((tick % 11) as usize) } {
            world.update(id, |blackboard| (blackboard.hp, blackboard.hit) = (blackboard.hp.saturating_sub(6), true));
        }
        if tick % 60 == 59 {
            world.spawn(Monster::Hound);
        }
        world.tick(&());
        for event in world.drain_events() {
            writeln!(log, "{tick} {:x} {:?}", event.agent.to_bits(), event.kind).unwrap();
        }
    }
    log
}
