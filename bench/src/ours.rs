//! The generated boss, through the public API.

use bt_runtime::{Path, Threads, World};

use crate::game::{Game, Monster};
use crate::workload::{Crowd, Tally, feed};

/// A world with equal numbers of some kinds of monster.
pub struct Generated {
    world: World<Game>,
    kinds: Vec<Monster>,
}

impl Generated {
    /// The kinds are spawned in turn, as a zone would get them.
    pub fn new(kinds: &[Monster], agents: usize, path: Path, threads: Threads) -> Self {
        let mut world = World::new(0);
        world.set_path(path);
        world.set_threads(threads);
        for &kind in kinds.iter().cycle().take(agents) {
            world.spawn(kind);
        }
        Self { world, kinds: kinds.to_vec() }
    }
}

impl Crowd for Generated {
    fn feed(&mut self, tick: u32) {
        let stride = self.kinds.len() as u32;
        for (first, &kind) in (0..).zip(&self.kinds) {
            self.world
                .pool(kind)
                .update(|index, it| feed(first + index as u32 * stride, tick, &mut it.hp, &mut it.distance));
        }
    }

    fn tick(&mut self, _: u32) {
        self.world.tick(&());
    }

    fn drain(&mut self, tally: &mut Tally, tick: u32) {
        tally.count(tick, self.world.drain_events());
    }
}
