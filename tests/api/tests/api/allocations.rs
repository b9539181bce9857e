//! Once its buffers have their sizes, a tick allocates nothing.

use allocation_counter::measure;
use bt_runtime::{Agent, Events, PackId, Path, Threads, World};
use game::{Blackboard, Game, Monster, OpenField};

/// Takes every agent through all its patterns, out of step with the others.
fn vary_inputs(blackboard: &mut Blackboard, phase: usize) {
    blackboard.distance = (phase % 23) as f32;
    blackboard.hp = 70 - (phase % 67) as i32;
}

#[test]
fn a_world_allocates_nothing_on_any_path() {
    for path in [Path::Vector, Path::Portable, Path::Ordinary] {
        let mut world = World::<Game>::new(1);
        world.set_path(path);
        world.set_threads(Threads::One);
        for number in 0..300 {
            let id = world.spawn([Monster::Wolf, Monster::Archer][number % 2]);
            world.set_pack(id, Some(PackId(number as u64 / 6)));
        }
        let mut play = |ticks: std::ops::Range<usize>| {
            let tick = |tick| {
                for monster in [Monster::Wolf, Monster::Archer] {
                    world.pool(monster).update(|index, blackboard| vary_inputs(blackboard, tick + index));
                }
                world.tick(&OpenField);
                world.drain_events().count()
            };
            ticks.map(tick).sum::<usize>()
        };
        play(0..200);
        assert_eq!(measure(|| assert!(play(200..400) > 1000)).count_total, 0, "{path:?}");
    }
}

#[test]
fn a_lone_agent_allocates_nothing() {
    let (mut wolf, mut events) = (Agent::<Game>::new(Monster::Wolf, 1), Events::new());
    let mut play = |ticks: std::ops::Range<usize>| {
        let tick = |tick| {
            vary_inputs(wolf.blackboard_mut(), tick);
            wolf.tick(&OpenField, &mut events);
            events.drain().count()
        };
        ticks.map(tick).sum::<usize>()
    };
    play(0..200);
    assert_eq!(measure(|| assert!(play(200..400) > 10)).count_total, 0);
}
