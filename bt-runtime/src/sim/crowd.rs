//! A [`World`] behind an interface that names none of the game's types.

use bt_codegen::model::Constant;

use super::cast::to_value;
use crate::{AgentId, Named, Playable, Threads, World};

pub trait Crowd: Send {
    fn spawn(&mut self, monster: usize) -> AgentId;
    fn remove(&mut self, agent: AgentId);
    fn write(&mut self, agent: AgentId, writes: &[(usize, Constant)]);
    /// Gives the number of events.
    fn tick(&mut self, threads: Threads) -> usize;
}

impl<G: Playable<L>, L: Sync> Crowd for (World<G>, &L) {
    fn spawn(&mut self, monster: usize) -> AgentId {
        self.0.spawn(G::Monster::ALL[monster])
    }

    fn remove(&mut self, agent: AgentId) {
        self.0.take(agent);
    }

    fn write(&mut self, agent: AgentId, writes: &[(usize, Constant)]) {
        self.0.update(agent, |blackboard| {
            for &(variable, value) in writes {
                G::set(blackboard, variable, to_value(value));
            }
        });
    }

    fn tick(&mut self, threads: Threads) -> usize {
        let (world, leaves) = self;
        world.set_threads(threads);
        world.tick(*leaves);
        world.drain_events().len()
    }
}
