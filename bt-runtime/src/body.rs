//! What an agent has besides its brain, and the ordinary tick of one that is stored whole.

use crate::brain::{Brain, Root};
use crate::context::Header;
use crate::node::Tick;
use crate::roster::{VectorPath, Visitor};
use crate::{Context, Events, Game, Roster, Status};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<G: Game> {
    pub blackboard: G::Blackboard,
    pub header: Header,
    pub despawned: bool,
    /// Stays set if a Rust leaf panics.
    pub ticking: bool,
}

impl<G: Game> Body<G> {
    pub fn new(blackboard: G::Blackboard, seed: u64) -> Self {
        Self::alive(blackboard, Header::new(seed))
    }

    #[inline]
    pub fn alive(blackboard: G::Blackboard, header: Header) -> Self {
        Self { blackboard, header, despawned: false, ticking: false }
    }

    /// Writes to group variables stay in `out`.
    #[inline]
    pub fn tick<L, T: Root + Tick<G, L>, const TRACED: bool>(
        &mut self,
        brain: &mut Brain<T>,
        stats: &G::Stats,
        leaves: &L,
        out: &mut Events<G>,
    ) -> Status {
        if !self.begin() {
            return Status::Failure;
        }
        let mut cx = Context::new(self.blackboard, stats, leaves, self.header, out);
        let status = brain.bind(&mut cx).tick::<G, L, TRACED>(&mut cx);
        self.end(&cx);
        status
    }

    /// Writes to group variables stay in `out`.
    pub fn despawn<L, T: Root + Tick<G, L>>(
        &mut self,
        brain: &mut Brain<T>,
        stats: &G::Stats,
        leaves: &L,
        out: &mut Events<G>,
    ) {
        if self.begin() {
            let mut cx = Context::new(self.blackboard, stats, leaves, self.header, out);
            brain.bind(&mut cx).despawn(&mut cx);
            G::share_changes(&self.blackboard, &mut cx);
            self.end(&cx);
        }
    }

    /// Takes a step of an agent that is on its own, and so a pack of one.
    #[inline(always)]
    pub fn alone<R>(&mut self, out: &mut Events<G>, step: impl FnOnce(&mut Self, &mut Events<G>) -> R) -> R {
        // Any that are there are those of another agent, whose leaf panicked.
        out.writes.clear();
        let result = step(self, out);
        if !out.writes.is_empty() {
            out.writes.drain(..).for_each(|(_, write)| G::apply(&mut self.blackboard, write));
        }
        result
    }

    #[inline]
    pub fn assert_intact(&self) {
        assert!(!self.ticking, "a Rust leaf panicked in an earlier tick of this agent, which can't go on");
    }

    /// False if the agent has despawned.
    #[inline]
    fn begin(&mut self) -> bool {
        if self.despawned | self.ticking {
            self.assert_intact();
            return false;
        }
        self.ticking = true;
        true
    }

    #[inline]
    fn end<L>(&mut self, cx: &Context<'_, G, L>) {
        (self.blackboard, self.header.now) = (cx.blackboard, cx.header.now);
        (self.despawned, self.ticking) = (cx.despawning, false);
    }
}

/// [`Body::tick`], whatever the tree.
pub(crate) struct TickOnce<'a, G: Game, L, const TRACED: bool> {
    pub body: &'a mut Body<G>,
    pub stats: &'a G::Stats,
    pub leaves: &'a L,
    pub out: &'a mut Events<G>,
}

impl<G: Roster, L, const TRACED: bool> Visitor<G, L> for TickOnce<'_, G, L, TRACED> {
    type Output = Status;

    #[inline(always)]
    fn visit<T: VectorPath<G, L>>(self, brain: &mut Brain<T>) -> Status {
        /// Worlds and lone agents share this one copy of the tree.
        #[inline(never)]
        fn tick<G: Roster, L, T: VectorPath<G, L>, const TRACED: bool>(
            body: &mut Body<G>,
            brain: &mut Brain<T>,
            stats: &G::Stats,
            leaves: &L,
            out: &mut Events<G>,
        ) -> Status {
            body.tick::<L, T, TRACED>(brain, stats, leaves, out)
        }
        tick::<G, L, T, TRACED>(self.body, brain, self.stats, self.leaves, self.out)
    }
}

/// [`Body::despawn`], whatever the tree.
pub(crate) struct Despawn<'a, G: Game, L> {
    pub body: &'a mut Body<G>,
    pub stats: &'a G::Stats,
    pub leaves: &'a L,
    pub out: &'a mut Events<G>,
}

impl<G: Roster, L> Visitor<G, L> for Despawn<'_, G, L> {
    type Output = ();

    fn visit<T: VectorPath<G, L>>(self, brain: &mut Brain<T>) {
        self.body.despawn(brain, self.stats, self.leaves, self.out);
    }
}
