//! The boss as a programmer would write it without the generator. All emit the events that the generated one does.

mod body;
mod bonsai;
mod boxed;
mod flat;
mod machine;

use bt_runtime::{AgentId, Event};

use self::body::Body;
pub use self::bonsai::Bonsai;
pub use self::boxed::Boxed;
pub use self::flat::Flat;
pub use self::machine::{PatternMachine, TreeMachine};
use crate::game::Game;
use crate::timing::Implementation;
use crate::workload::{Tally, perceive};

/// The tick's number, and where its events go.
pub struct Tick {
    now: u32,
    events: Vec<Event<Game>>,
}

/// What decides for one boss.
pub trait Decide: Default + Send {
    /// Decides for one tick.
    fn tick(&mut self, body: &mut Body, tick: &mut Tick);
}

/// What a server needs to find an agent in an array by an id that may be stale: a generation and an index for each slot.
pub struct IdTable(pub Vec<(u32, u32)>);

impl IdTable {
    /// The table of that many new agents, and their ids.
    pub fn new(agents: usize) -> (Self, Vec<AgentId>) {
        let ids = (0..agents as u64).map(|slot| AgentId::from_bits(1 << 32 | slot));
        (Self((0..agents as u32).map(|index| (1, index)).collect()), ids.collect())
    }

    /// The agent's index.
    #[inline]
    pub fn find(&self, id: AgentId) -> Option<usize> {
        let &(generation, index) = self.0.get(id.to_bits() as u32 as usize)?;
        (u64::from(generation) == id.to_bits() >> 32).then_some(index as usize)
    }
}

/// Bosses in an array.
pub struct Bosses<D> {
    bosses: Vec<(Body, D)>,
    tick: Tick,
    by_id: Option<(IdTable, Vec<AgentId>)>,
}

impl<D: Decide> Bosses<D> {
    /// That many, before their first tick. Their inputs are written in one pass over the array.
    pub fn new(agents: usize) -> Self {
        let bosses = (0..agents as u32).map(|id| (Body::new(id), D::default())).collect();
        Self { bosses, tick: Tick { now: 0, events: Vec::new() }, by_id: None }
    }

    /// The same, with their inputs written by id.
    pub fn by_id(agents: usize) -> Self {
        Self { by_id: Some(IdTable::new(agents)), ..Self::new(agents) }
    }
}

impl<D: Decide> Implementation for Bosses<D> {
    fn write_inputs(&mut self, tick: u32) {
        let Some((table, ids)) = &self.by_id else {
            for (agent, (body, _)) in (0..).zip(&mut self.bosses) {
                perceive(agent, tick, &mut body.hp, &mut body.distance);
            }
            return;
        };
        for (agent, &id) in (0..).zip(ids) {
            if let Some((body, _)) = table.find(id).and_then(|index| self.bosses.get_mut(index)) {
                perceive(agent, tick, &mut body.hp, &mut body.distance);
            }
        }
    }

    fn tick(&mut self, tick: u32) {
        self.tick.now = tick;
        for (body, decide) in &mut self.bosses {
            decide.tick(body, &mut self.tick);
            body.previous_hp = body.hp;
        }
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        tally.count_all(tick, self.tick.events.drain(..));
    }
}
