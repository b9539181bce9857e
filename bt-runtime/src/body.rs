//! What an agent outside a world has besides its brain.

use crate::brain::{Brain, Root};
use crate::context::Header;
use crate::node::Tick;
use crate::{Context, Events, Game, Status};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<G: Game> {
    pub blackboard: G::Blackboard,
    pub header: Header,
    pub despawned: bool,
}

/// What to do with an agent.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Tick,
    Despawn,
}

impl<G: Game> Body<G> {
    pub fn new(blackboard: G::Blackboard, seed: u64) -> Self {
        Self { blackboard, header: Header::new(seed), despawned: false }
    }

    /// Writes to group variables stay in `out`.
    #[inline]
    pub fn obey<L, T: Root + Tick<G, L>, const TRACED: bool>(
        &mut self,
        order: Order,
        brain: &mut Brain<T>,
        stats: &G::Stats,
        leaves: &L,
        out: &mut Events<G>,
    ) -> Status {
        if self.despawned {
            return Status::Failure;
        }
        let mut cx = Context::new(self.blackboard, stats, leaves, self.header, out);
        let mut tree = brain.bind(&mut cx);
        let status = match order {
            Order::Tick => tree.tick::<G, L, TRACED>(&mut cx),
            Order::Despawn => {
                tree.despawn(&mut cx);
                G::share_changes(&self.blackboard, &mut cx);
                Status::Failure
            }
        };
        *self = Self { blackboard: cx.blackboard, header: cx.header, despawned: cx.despawning };
        status
    }

    /// An agent on its own is a pack of one.
    #[inline]
    pub fn apply_writes(&mut self, out: &mut Events<G>) {
        if !out.writes.is_empty() {
            out.writes.drain(..).for_each(|(_, write)| G::apply(&mut self.blackboard, write));
        }
    }
}
