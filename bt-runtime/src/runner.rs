//! An agent that runs a tree written in Rust.

use core::fmt;

use crate::body::Body;
use crate::brain::{Brain, Root, TRACED_ANYWAY};
use crate::node::Tick;
use crate::{AgentId, Events, Game, Status};

/// One agent that runs the derived tree `T`. It is plain data.
///
/// For a monster of the sheets, whatever its tree, use [`Agent`](crate::Agent).
pub struct Runner<G: Game, T: Root> {
    body: Body<G>,
    brain: Brain<T>,
}

impl<G: Game, T: Root> Runner<G, T> {
    /// An agent before its first tick.
    pub fn new(blackboard: G::Blackboard, seed: u64) -> Self {
        Self { body: Body::new(blackboard, seed), brain: Brain::NEW }
    }

    /// Sets the id that its events carry.
    #[must_use]
    pub fn with_id(mut self, id: AgentId) -> Self {
        self.body.header.id = id;
        self
    }

    /// Its variables.
    pub fn blackboard(&self) -> &G::Blackboard {
        &self.body.blackboard
    }

    /// Its variables, for the game to write before a tick. Replacing them whole also clears its cooldown groups.
    pub fn blackboard_mut(&mut self) -> &mut G::Blackboard {
        &mut self.body.blackboard
    }

    /// Whether it has despawned. From then on a tick does nothing and fails.
    pub fn is_despawned(&self) -> bool {
        self.body.despawned
    }

    /// Ticks the tree once, and gives the root's answer.
    pub fn tick<L>(&mut self, stats: &G::Stats, leaves: &L, events: &mut Events<G>) -> Status
    where
        T: Tick<G, L>,
    {
        self.body.alone(events, |body, out| body.tick::<L, T, TRACED_ANYWAY>(&mut self.brain, stats, leaves, out))
    }

    /// Halts whatever runs, locked or not, and emits `Despawn`.
    pub fn despawn<L>(&mut self, stats: &G::Stats, leaves: &L, events: &mut Events<G>)
    where
        T: Tick<G, L>,
    {
        self.body.alone(events, |body, out| body.despawn(&mut self.brain, stats, leaves, out));
    }
}

impl<G: Game, T: Root> Copy for Runner<G, T> {}

impl<G: Game, T: Root> Clone for Runner<G, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, T: Root> fmt::Debug for Runner<G, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("body", &self.body).finish_non_exhaustive()
    }
}
