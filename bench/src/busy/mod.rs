//! The busy mix: marks, weighted draws, a Rust condition and action, packs, spawns and despawns.
//!
//! Inputs are written by id. A raider that dies is replaced at once, and the new one gets its slot and its pack.

mod machine;

use bt_runtime::{AgentId, EventKind, Events, PackId, Status, Threads, World};

pub use self::machine::RaiderMachines;
use crate::games::Terrain;
use crate::games::busy::{Context, Game, Leaves, Monster};
use crate::timing::Implementation;
use crate::workload::{Tally, perceive};

const PACK_SIZE: usize = 4;

/// Whether nothing stands in the way at that distance. A third of the ground is covered.
#[inline]
fn is_clear(slot: u32, distance: f32) -> bool {
    const COVER: u64 = 0x0c31_8a06_4c29_1d43;
    COVER >> ((slot + distance as u32) % 64) & 1 == 0
}

/// One frame of running away. True once far enough.
#[inline]
fn retreat(distance: &mut f32) -> bool {
    *distance += 0.5;
    *distance >= 9.0
}

impl Leaves for Terrain {
    fn clear_shot(&self, cx: &Context<Self>) -> bool {
        is_clear(cx.id().to_bits() as u32, cx.blackboard.distance)
    }

    fn retreat_tick(&self, cx: &mut Context<Self>, _: u32) -> Status {
        if retreat(&mut cx.blackboard.distance) { Status::Success } else { Status::Running }
    }
}

/// The generated raiders.
pub struct Raiders {
    world: World<Game>,
    ids: Vec<AgentId>,
    events: Events<Game>,
}

impl Raiders {
    /// That many, before their first tick.
    pub fn new(agents: usize) -> Self {
        let mut world = World::new(0);
        world.set_threads(Threads::One);
        Self { ids: (0..agents).map(|slot| spawn(&mut world, slot)).collect(), world, events: Events::new() }
    }
}

fn spawn(world: &mut World<Game>, slot: usize) -> AgentId {
    let id = world.spawn(Monster::Raider);
    world.set_pack(id, Some(PackId((slot / PACK_SIZE) as u64)));
    id
}

impl Implementation for Raiders {
    fn write_inputs(&mut self, tick: u32) {
        for (agent, &id) in (0..).zip(&self.ids) {
            self.world.update(id, |it| perceive(agent, tick, &mut it.hp, &mut it.distance));
        }
    }

    fn tick(&mut self, _: u32) {
        self.world.tick_into(&Terrain, &mut self.events);
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        for event in self.events.drain() {
            tally.count(tick, event);
            if event.kind == EventKind::Despawn {
                let slot = event.agent.to_bits() as u32 as usize;
                self.ids[slot] = spawn(&mut self.world, slot);
            }
        }
    }
}
