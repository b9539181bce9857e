//! The agent manager.

mod agents;
#[cfg(feature = "reload")]
mod aside;
mod chunk;
mod columns;
mod ids;
mod interrupts;
#[cfg(feature = "reload")]
mod live;
mod packs;
mod pool;
mod row;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod storage;
#[cfg(feature = "threads")]
mod threads;
mod tick;
mod variables;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

use self::ids::Ids;
pub use self::packs::PackId;
use self::packs::Packs;
pub use self::pool::Pool;
pub use self::settings::Path;
use self::settings::Settings;
use self::storage::Storage;
#[cfg(feature = "threads")]
pub use self::threads::Threads;
use crate::id::Issuer;
use crate::{Agent, AgentId, Events, Named, Roster};

/// Owns a crowd of monsters and ticks them all.
///
/// Agents are ticked, and their events come, by kind of monster in sheet order, and then in the order of their
/// [`Pool`]. An agent is found by its id in constant time, and the id of one that has left is refused.
///
/// Its time and memory follow the agents that it has, so a server can have a world for each dungeon.
pub struct World<G: Roster> {
    storage: Storage<G>,
    packs: Packs<G>,
    settings: Settings<G>,
    #[cfg(feature = "threads")]
    scheduler: threads::Scheduler<G>,
    out: Events<G>,
    /// The `code` actions that were ended without the leaves, which have yet to be told.
    halts: BTreeMap<AgentId, Vec<G::Action>>,
    departed: Vec<Agent<G>>,
    /// How many of those were there when the last tick ended.
    long_departed: usize,
    /// Moves on with each spawn.
    seed: u64,
    /// Set while Rust leaves may run, and for good if one panics.
    poisoned: bool,
    /// From its first reload or recording on.
    #[cfg(feature = "reload")]
    live: Option<alloc::boxed::Box<live::Live<G>>>,
}

impl<G: Roster> World<G> {
    /// An empty world. The same seed and the same calls give the same events on any machine.
    pub fn new(seed: u64) -> Self {
        Self {
            storage: Storage::new(Ids::new(Issuer::new(seed))),
            packs: Packs::new(),
            settings: Settings::new(),
            #[cfg(feature = "threads")]
            scheduler: threads::Scheduler::new(),
            out: Events::new(),
            halts: BTreeMap::new(),
            departed: Vec::new(),
            long_departed: 0,
            seed,
            poisoned: false,
            #[cfg(feature = "reload")]
            live: None,
        }
    }

    /// How many ticks it has had, which is the number of the next.
    pub fn now(&self) -> u64 {
        self.settings.now
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.storage.ids.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every agent, in the order of ticking.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        let chunks = (0..self.storage.order.len()).map(|position| self.storage.at(position));
        chunks.flat_map(|chunk| (0..chunk.len()).map(|index| chunk.id(index)))
    }

    /// Whether a Rust leaf has panicked in it, which left its agents half ticked.
    ///
    /// Their variables can still be read. Ticking, despawning, copying or saving them panics: restore a snapshot.
    pub fn is_poisoned(&self) -> bool {
        self.poisoned
    }

    /// Chooses how to tick, for measuring and testing.
    pub fn set_path(&mut self, path: Path) {
        self.settings.path = path;
    }

    /// Lets tests reach the vector path with few agents, and with agents that are mostly awake.
    #[doc(hidden)]
    pub fn force_columns(&mut self) {
        self.settings.forces_columns = true;
        G::Monster::ALL.iter().for_each(|&monster| self.storage.give_own_chunk(monster, self.settings.clock()));
    }

    /// Chooses when to use threads.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: Threads) {
        self.scheduler.threads = threads;
    }

    #[inline]
    #[track_caller]
    fn assert_intact(&self) {
        assert!(!self.poisoned, "a Rust leaf panicked in this world earlier, and left it half ticked");
    }
}

impl<G: Roster> fmt::Debug for World<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("now", &self.now()).field("len", &self.len()).finish_non_exhaustive()
    }
}
