//! What ticks tell the game.

use alloc::vec::Vec;

use crate::trace::Note;
use crate::variable::Write;
use crate::{AgentId, Game};

/// Something that an agent did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<G: Game> {
    /// Who did it.
    pub agent: AgentId,
    /// What it did.
    pub kind: EventKind<G>,
}

impl<G: Game> Event<G> {
    /// An event made by hand, as for a test.
    pub const fn new(agent: AgentId, kind: EventKind<G>) -> Self {
        Self { agent, kind }
    }
}

/// Every `Start` is followed by exactly one `Done`, `Fail` or `Cancel`. A `frame` counts ticks since the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the same throughout")]
pub enum EventKind<G: Game> {
    /// An action began, on its frame 0.
    Start { action: G::Action },
    /// An action reached one of its marks.
    Mark { action: G::Action, frame: u32, mark: G::Mark },
    /// An action played to its end, or its `until` held.
    Done { action: G::Action, frame: u32 },
    /// An action's `fail_when` held.
    Fail { action: G::Action, frame: u32 },
    /// An action was halted.
    Cancel { action: G::Action, frame: u32 },
    /// The agent is gone. This is its last event.
    Despawn,
    /// The action of the `Start` that follows directly plays at this percentage of its normal speed, which isn't 100.
    Speed { action: G::Action, percent: u16 },
    /// A `sync` variable has changed. This is for the [`wire`](crate::wire), and comes ahead of the tick's other events.
    ///
    /// In sheet order each such variable is one word of 32 bits, and an `id` is two.
    Sync { word: u16, bits: u32 },
}

/// Collects the events of ticks until they are drained. Reuse it, and ticking allocates nothing.
#[derive(Clone, Debug)]
pub struct Events<G: Game> {
    pub(crate) events: Vec<Event<G>>,
    pub(crate) writes: Vec<(AgentId, Write)>,
    pub(crate) despawned: Vec<AgentId>,
    pub(crate) notes: Option<Vec<Note<G>>>,
}

impl<G: Game> Events<G> {
    /// An empty buffer.
    pub const fn new() -> Self {
        Self { events: Vec::new(), writes: Vec::new(), despawned: Vec::new(), notes: None }
    }

    /// The events so far, oldest first.
    pub fn as_slice(&self) -> &[Event<G>] {
        &self.events
    }

    /// Takes the events out, oldest first.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Event<G>> {
        self.events.drain(..)
    }

    /// Forgets the events.
    pub fn clear(&mut self) {
        self.events.clear();
    }

    #[cfg(any(feature = "threads", feature = "reload"))]
    pub(crate) fn append(&mut self, other: &mut Self) {
        self.events.append(&mut other.events);
        self.writes.append(&mut other.writes);
        self.despawned.append(&mut other.despawned);
    }
}

impl<G: Game> Default for Events<G> {
    fn default() -> Self {
        Self::new()
    }
}

/// `Vec::push`, told that a reused buffer seldom grows. Otherwise a tick keeps its variables out of the registers that
/// growing would overwrite.
#[inline(always)]
pub(crate) fn push<T>(buffer: &mut Vec<T>, item: T) {
    #[cold]
    #[inline(never)]
    fn grow<T>(buffer: &mut Vec<T>, item: T) {
        buffer.push(item);
    }
    if buffer.len() == buffer.capacity() { grow(buffer, item) } else { buffer.push(item) }
}
