//! The vector path skips an agent whose Rust condition can't matter.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use bt_runtime::{Status, World};
use game::{Context, Game, Leaves, Monster};

/// Counts how often it is asked for a clear shot.
struct Fog(AtomicU32);

impl Leaves for Fog {
    fn clear_shot(&self, _: &Context<Self>) -> bool {
        self.0.fetch_add(1, Relaxed);
        false
    }

    fn run_tick(&self, _: &mut Context<Self>, _: u32) -> Status {
        Status::Running
    }
}

#[test]
fn a_rust_condition_is_asked_only_while_the_rest_of_its_cell_holds() {
    let (mut world, fog) = (World::<Game>::new(0), Fog(AtomicU32::new(0)));
    world.force_columns();
    let archer = world.spawn(Monster::Archer);
    let questions = [30.0, 5.0, 30.0].map(|distance| {
        world.update(archer, |it| it.distance = distance);
        (0..50).for_each(|_| world.tick(&fog));
        fog.0.swap(0, Relaxed)
    });
    assert_eq!(questions, [0, 50, 0]);
}
