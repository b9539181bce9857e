//! A monster of the sheets that is owned and ticked on its own.

use alloc::vec::Vec;
use core::fmt;

use crate::body::{Body, Despawn, TickOnce};
use crate::brain::TRACED_ANYWAY;
use crate::interrupt::{self, Ended};
#[cfg(feature = "reload")]
use crate::live::{Packed, StepKind};
use crate::trace::Note;
use crate::{AgentId, Events, Playable, Roster, Status, playing};

/// One monster with all its state. It is plain data, so it can be a component in any ECS.
///
/// A [`World`](crate::World) ticks many several times faster.
#[derive(Clone, Copy)]
pub struct Agent<G: Roster> {
    pub(crate) monster: G::Monster,
    pub(crate) body: Body<G>,
    pub(crate) brain: G::AnyBrain,
    /// Filled from the front.
    pub(crate) ended: G::Ended,
    /// Stands in for `brain` if a patch has changed the monster.
    #[cfg(feature = "reload")]
    pub(crate) patched: Option<Packed<G>>,
}

impl<G: Roster> Agent<G> {
    /// A monster before its first tick, with its variables at their defaults.
    pub fn new(monster: G::Monster, seed: u64) -> Self {
        Self::from_parts(monster, Body::new(G::blackboard(G::stats(monster)), seed), G::brain(monster))
    }

    pub(crate) fn from_parts(monster: G::Monster, body: Body<G>, brain: G::AnyBrain) -> Self {
        Self {
            monster,
            body,
            brain,
            ended: G::Ended::default(),
            #[cfg(feature = "reload")]
            patched: None,
        }
    }

    /// Keeps the ends of actions until its next tick. False if there is no room for all.
    pub(crate) fn keep(&mut self, mut ended: impl Iterator<Item = Ended<G::Action>>) -> bool {
        self.ended.as_mut().iter_mut().for_each(|place| *place = ended.next());
        ended.next().is_none()
    }

    /// Sets the id that its events carry.
    #[must_use]
    pub fn with_id(mut self, id: AgentId) -> Self {
        self.body.header.id = id;
        self
    }

    /// The id that its events carry.
    pub fn id(&self) -> AgentId {
        self.body.header.id
    }

    /// Its kind.
    pub fn monster(&self) -> G::Monster {
        self.monster
    }

    /// How many ticks it has had.
    pub fn age(&self) -> u32 {
        self.body.header.now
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

    /// Ticks its tree once, and gives the root's answer. Pass `&()` for `leaves` if the game has none.
    ///
    /// # Panics
    ///
    /// If a Rust leaf panicked in an earlier tick, which left the agent half ticked.
    pub fn tick<L>(&mut self, leaves: &L, events: &mut Events<G>) -> Status
    where
        G: Playable<L>,
    {
        self.tick_as::<L, TRACED_ANYWAY>(leaves, events)
    }

    /// [`tick`](Self::tick), appending each node's decisions to `notes`.
    #[doc(hidden)]
    pub fn trace<L>(&mut self, leaves: &L, events: &mut Events<G>, notes: &mut Vec<Note<G>>) -> Status
    where
        G: Playable<L>,
    {
        events.notes = Some(core::mem::take(notes));
        let status = self.tick_as::<L, true>(leaves, events);
        *notes = events.notes.take().unwrap_or_default();
        status
    }

    /// Halts whatever runs, locked or not, and emits `Despawn`.
    pub fn despawn<L>(&mut self, leaves: &L, events: &mut Events<G>)
    where
        G: Playable<L>,
    {
        self.report_ended(leaves, events);
        #[cfg(feature = "reload")]
        if self.patched.is_some() {
            self.step(StepKind::Despawn, leaves, events);
            return;
        }
        let stats = G::stats(self.monster);
        self.body.alone(events, |body, out| G::visit(&mut self.brain, Despawn { body, stats, leaves, out }));
    }

    /// Each running action, with the frame that it played on the last tick. `leaves` only names their type.
    pub fn playing<L>(&self, leaves: &L) -> Vec<(G::Action, u32)>
    where
        G: Playable<L>,
    {
        self.iter_playing(leaves).collect()
    }

    /// [`playing`](Self::playing), with no allocation.
    pub fn iter_playing<L>(&self, _leaves: &L) -> impl Iterator<Item = (G::Action, u32)> + use<G, L>
    where
        G: Playable<L>,
    {
        let compiled = Some(playing::frames::<G, L>(self.brain, self.age()));
        #[cfg(feature = "reload")]
        let compiled = compiled.filter(|_| self.patched.is_none());
        let plays = compiled.into_iter().flatten();
        #[cfg(feature = "reload")]
        let plays = {
            let patched = self.unpacked().map(|it| it.playing::<L>()).unwrap_or_default();
            plays.chain(patched.into_iter().map(|(action, frame, _)| (action, frame)))
        };
        plays
    }

    /// The speed of each of [`playing`](Self::playing), as a percentage.
    #[doc(hidden)]
    pub fn speeds<L>(&self, _leaves: &L) -> Vec<u16>
    where
        G: Playable<L>,
    {
        #[cfg(feature = "reload")]
        if let Some(interpreted) = self.unpacked() {
            return interpreted.playing::<L>().into_iter().map(|(.., percent)| percent).collect();
        }
        playing::running::<G, L>(self.brain).map(|play| play.speed.percent()).collect()
    }

    #[inline]
    fn tick_as<L, const TRACED: bool>(&mut self, leaves: &L, out: &mut Events<G>) -> Status
    where
        G: Playable<L>,
    {
        if self.ended.as_ref()[0].is_some() {
            self.report_ended(leaves, out);
        }
        #[cfg(feature = "reload")]
        if self.patched.is_some() {
            return self.step(StepKind::Tick, leaves, out);
        }
        let (brain, stats) = (&mut self.brain, G::stats(self.monster));
        self.body.alone(out, |body, out| G::visit(brain, TickOnce::<G, L, TRACED> { body, stats, leaves, out }))
    }

    #[cold]
    fn report_ended<L>(&mut self, leaves: &L, out: &mut Events<G>)
    where
        G: Playable<L>,
    {
        self.body.assert_intact();
        let halts = interrupt::report(self.ended.as_mut().iter_mut().map_while(Option::take), &self.body, out);
        let stats = G::stats(self.monster);
        self.body.alone(out, |body, out| interrupt::halt_leaves(&halts, body, stats, leaves, out));
    }
}

impl<G: Roster> fmt::Debug for Agent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("monster", &self.monster).field("body", &self.body).finish_non_exhaustive()
    }
}
