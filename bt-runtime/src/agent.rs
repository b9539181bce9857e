//! A monster of the sheets that is owned and ticked on its own.

use alloc::vec::Vec;
use core::fmt;

use crate::body::{Body, Despawn, TickOnce};
use crate::brain::{Brain, TRACED_ANYWAY};
#[cfg(feature = "reload")]
use crate::live::{Packed, StepKind};
use crate::roster::{VectorPath, Visitor};
use crate::trace::Note;
use crate::{AgentId, Events, Playable, Roster, Status};

/// One monster with all its state. It is plain data, so it can be a component in any ECS.
///
/// A [`World`](crate::World) ticks many several times faster.
#[derive(Clone, Copy)]
pub struct Agent<G: Roster> {
    pub(crate) monster: G::Monster,
    pub(crate) body: Body<G>,
    pub(crate) brain: G::AnyBrain,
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
            #[cfg(feature = "reload")]
            patched: None,
        }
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
        #[cfg(feature = "reload")]
        if let Some(patched) = &mut self.patched {
            patched.step(StepKind::Despawn, &mut self.body, leaves, events);
            return;
        }
        let (body, stats) = (&mut self.body, G::stats(self.monster));
        G::visit(&mut self.brain, Despawn { body, stats, leaves, out: events });
        self.body.apply_writes(events);
    }

    /// Each running action, with the frame that it played on the last tick. `leaves` only names their type.
    pub fn playing<L>(&self, _leaves: &L) -> Vec<(G::Action, u32)>
    where
        G: Playable<L>,
    {
        #[cfg(feature = "reload")]
        if let Some(patched) = &self.patched {
            return patched.playing(&self.body).into_iter().map(|(action, frame, _)| (action, frame)).collect();
        }
        G::visit(&mut { self.brain }, ListActions { now: self.age() })
    }

    /// The speed of each of [`playing`](Self::playing), as a percentage.
    #[doc(hidden)]
    pub fn speeds<L>(&self, _leaves: &L) -> Vec<u16>
    where
        G: Playable<L>,
    {
        #[cfg(feature = "reload")]
        if let Some(patched) = &self.patched {
            return patched.playing(&self.body).into_iter().map(|(.., percent)| percent).collect();
        }
        G::visit(&mut { self.brain }, ListSpeeds)
    }

    #[inline]
    fn tick_as<L, const TRACED: bool>(&mut self, leaves: &L, out: &mut Events<G>) -> Status
    where
        G: Playable<L>,
    {
        #[cfg(feature = "reload")]
        if let Some(patched) = &mut self.patched {
            return patched.step(StepKind::Tick, &mut self.body, leaves, out);
        }
        let (body, stats) = (&mut self.body, G::stats(self.monster));
        let status = G::visit(&mut self.brain, TickOnce::<G, L, TRACED> { body, stats, leaves, out });
        self.body.apply_writes(out);
        status
    }
}

impl<G: Roster> fmt::Debug for Agent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("monster", &self.monster).field("body", &self.body).finish_non_exhaustive()
    }
}

struct ListActions {
    now: u32,
}

impl<G: Roster, L> Visitor<G, L> for ListActions {
    type Output = Vec<(G::Action, u32)>;

    fn visit<T: VectorPath<G, L>>(self, brain: &mut Brain<T>) -> Self::Output {
        brain.playing::<G, L>(self.now)
    }
}

struct ListSpeeds;

impl<G: Roster, L> Visitor<G, L> for ListSpeeds {
    type Output = Vec<u16>;

    fn visit<T: VectorPath<G, L>>(self, brain: &mut Brain<T>) -> Self::Output {
        brain.speeds::<G, L>()
    }
}
