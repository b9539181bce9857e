//! What the ticks of all chunks have in common.

use crate::{AgentId, Roster};

/// How a [`World`](crate::World) ticks. The events are the same on every path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    /// Finds the agents for which something can change, with this machine's widest instructions, and ticks those.
    /// Where a kind has few agents, or most are awake, it ticks them all.
    #[default]
    Vector,
    /// The same, with only the instructions that the program was compiled for.
    Portable,
    /// Ticks every agent.
    Ordinary,
}

pub struct Settings<G: Roster> {
    /// The number of the next tick.
    pub now: u64,
    pub path: Path,
    /// Takes the vector path even where it doesn't pay.
    pub forces_columns: bool,
    /// By the slot of their ids, the agents that the chunks don't tick.
    #[cfg(feature = "reload")]
    pub aside: alloc::vec::Vec<bool>,
    /// They replace the compiled stats, and the chunks don't tick a kind whose rules they change.
    #[cfg(feature = "reload")]
    pub sheets: Option<alloc::sync::Arc<crate::live::Sheets<G>>>,
    game: core::marker::PhantomData<G>,
}

impl<G: Roster> Settings<G> {
    pub fn new() -> Self {
        Self {
            now: 0,
            path: Path::default(),
            forces_columns: false,
            #[cfg(feature = "reload")]
            aside: alloc::vec::Vec::new(),
            #[cfg(feature = "reload")]
            sheets: None,
            game: core::marker::PhantomData,
        }
    }

    /// The low half of `now`, which is all that storage needs.
    #[inline]
    pub fn clock(&self) -> u32 {
        self.now as u32
    }

    #[inline]
    pub fn stats(&self, monster: G::Monster) -> &'static G::Stats {
        #[cfg(feature = "reload")]
        if let Some(sheets) = &self.sheets {
            return sheets.stats(monster);
        }
        G::stats(monster)
    }

    #[inline]
    pub fn is_aside(&self, _id: AgentId) -> bool {
        #[cfg(feature = "reload")]
        if self.aside.get(_id.slot as usize) == Some(&true) {
            return true;
        }
        false
    }
}
