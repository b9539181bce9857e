//! What a node sees of its agent during a tick.

use bt_rules::math::deadline;
use bt_rules::random::{Draw, agent_seed};

use crate::event::push;
use crate::shape::{Place, Role, Shape};
use crate::trace::{Finding, Note};
use crate::variable::{Assignment, Value, Write};
use crate::{AgentId, Event, EventKind, Events, Game};

/// One agent in the middle of a tick.
///
/// `L` is what the game passes to `tick` for its own leaves: a navigation mesh, the players, whatever they need.
pub struct Context<'a, G: Game, L = ()> {
    /// The agent's variables.
    pub blackboard: G::Blackboard,
    /// The stats of its kind.
    pub stats: &'a G::Stats,
    /// What the game passed to `tick`.
    pub leaves: &'a L,
    pub(crate) header: Header,
    /// Tells apart the rounds that the loops around a node make in one tick.
    pub(crate) round: u32,
    pub(crate) despawning: bool,
    pub(crate) memory: &'a mut [u32],
    pub(crate) root: &'static Shape,
    pub(crate) out: &'a mut Events<G>,
}

/// What every agent has, whatever its tree and variables.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Header {
    pub id: AgentId,
    pub seed: u32,
    /// Each agent keeps its own time, so it can move to a world of another age.
    pub now: u32,
}

impl Header {
    pub fn new(seed: u64) -> Self {
        Self { id: AgentId::default(), seed: agent_seed(seed), now: 0 }
    }
}

impl<'a, G: Game, L> Context<'a, G, L> {
    /// A context for an agent with no memory, until [`Brain`](crate::brain::Brain) lends it some.
    #[inline]
    pub(crate) fn new(
        blackboard: G::Blackboard,
        stats: &'a G::Stats,
        leaves: &'a L,
        header: Header,
        out: &'a mut Events<G>,
    ) -> Self {
        let (memory, root) = (&mut [], &Shape::LEAF);
        Self { blackboard, stats, leaves, header, round: 0, despawning: false, memory, root, out }
    }

    /// The agent's id.
    #[inline]
    pub fn id(&self) -> AgentId {
        self.header.id
    }

    /// The number of this tick, counted from 0 at the agent's first.
    #[inline]
    pub fn now(&self) -> u32 {
        self.header.now
    }

    /// Removes the agent when this tick is over. No action starts from here on.
    #[inline]
    pub fn despawn(&mut self) {
        self.despawning = true;
    }

    /// A random draw: a function of the agent's seed, the tick, `site` and the round of any loop around the node.
    /// Give each place that draws its own `site`.
    #[inline]
    pub fn draw(&self, site: u32) -> Draw {
        Draw::new(self.header.seed, self.now(), site, self.round)
    }

    /// One of the words that the node at `at` asked for with [`Shape::with_memory`].
    #[inline]
    pub fn memory(&self, at: Place, word: u32) -> u32 {
        self.memory[(at.word + word) as usize]
    }

    /// Writes what [`memory`](Self::memory) reads.
    #[inline]
    pub fn remember(&mut self, at: Place, word: u32, value: u32) {
        self.memory[(at.word + word) as usize] = value;
    }

    #[doc(hidden)]
    #[inline]
    pub fn share(&mut self, variable: usize, how: Assignment, value: Value) {
        push(&mut self.out.writes, (self.header.id, Write { variable, how, value }));
    }

    /// Starts the timers of one tree again, wherever the agent's root uses it. Its subtrees keep theirs.
    #[doc(hidden)]
    #[inline]
    pub fn reset(&mut self, tree: u32) {
        self.restart_timers(self.root, Place::ROOT, Some(tree), false);
    }

    /// Starts every timer, as on an agent's first tick.
    #[doc(hidden)]
    #[inline]
    pub fn reset_all(&mut self) {
        self.restart_timers(self.root, Place::ROOT, None, true);
    }

    #[doc(hidden)]
    pub fn sync(&mut self, first_event: usize, sent: &[u32], words: &[u32]) {
        let changes = (0..).zip(sent.iter().zip(words)).filter(|(_, (sent, bits))| sent != bits);
        for (count, (word, (_, &bits))) in changes.enumerate() {
            self.out.events.insert(first_event + count, Event::new(self.header.id, EventKind::Sync { word, bits }));
        }
    }

    fn restart_timers(&mut self, shape: &Shape, at: Place, target: Option<u32>, mut within: bool) {
        match shape.role() {
            Role::Tree(tree) => within = target.is_none_or(|target| target == tree),
            Role::Timers { words, group, first_delay } if within => {
                (0..words).for_each(|word| self.remember(at, word, 0));
                if let Some(group) = group {
                    G::group_timers_mut(&mut self.blackboard)[group] = 0;
                }
                if let Some(index) = first_delay {
                    self.remember(at, words, deadline(self.now(), G::first_delay(index, self)));
                }
            }
            _ => {}
        }
        for (child, at) in shape.children(at) {
            self.restart_timers(child, at, target, within);
        }
    }

    #[inline]
    pub(crate) fn emit(&mut self, kind: EventKind<G>) {
        push(&mut self.out.events, Event { agent: self.header.id, kind });
    }

    /// `traced` is a constant, which takes the call out of the server's tick.
    #[inline]
    pub(crate) fn note(&mut self, traced: bool, at: Place, finding: Finding) {
        if traced && let Some(notes) = &mut self.out.notes {
            notes.push(Note { node: at.node, finding, blackboard: self.blackboard, events: self.out.events.len() });
        }
    }
}
