//! The types that all of a game's trees share.

use core::fmt::Debug;

use crate::Context;

/// Names the types that a game's trees work on. Sheets generate it; without sheets, implement it on a unit struct.
pub trait Game: Copy + Eq + Debug + Send + Sync + 'static {
    /// The variables of one agent.
    type Blackboard: Copy + Debug + Send + Sync;
    /// What is the same for every agent of one kind.
    type Stats: Sync;
    /// Identifies an action in events.
    type Action: Copy + Eq + Debug + Send + Sync;
    /// Identifies a mark in events.
    type Mark: Copy + Eq + Debug + Send + Sync;

    /// Whether any variable has an `each_tick`.
    #[doc(hidden)]
    const HAS_EACH_TICK: bool = false;

    #[doc(hidden)]
    const HAS_FLAGS: bool = false;

    /// Begins a tick: assigns the `each_tick` cells.
    #[doc(hidden)]
    #[inline]
    fn each_tick<L>(_cx: &mut Context<'_, Self, L>) {}

    /// Sets each flag to its bit.
    #[doc(hidden)]
    #[inline]
    fn set_flags(_blackboard: &mut Self::Blackboard, _flags: u64) {}

    /// The words of the `sync` variables, as clients were last sent them.
    #[doc(hidden)]
    #[inline]
    fn synced(_blackboard: &Self::Blackboard) -> &[u32] {
        &[]
    }

    /// Whether [`sync`](Self::sync) would emit anything.
    #[doc(hidden)]
    #[inline]
    fn needs_sync(_blackboard: &Self::Blackboard) -> bool {
        false
    }

    /// Emits the changed words of the `sync` variables, ahead of the event with this index.
    #[doc(hidden)]
    #[inline]
    fn sync<L>(_first_event: usize, _cx: &mut Context<'_, Self, L>) {}

    /// Ends a tick: records what `prev` reads, and puts signals back to their defaults.
    #[doc(hidden)]
    #[inline]
    fn settle(_blackboard: &mut Self::Blackboard, _stats: &Self::Stats) {}

    /// The tick on which each cooldown group ends.
    #[doc(hidden)]
    #[inline]
    fn group_timers(_blackboard: &Self::Blackboard) -> &[u32] {
        &[]
    }

    #[doc(hidden)]
    #[inline]
    fn group_timers_mut(_blackboard: &mut Self::Blackboard) -> &mut [u32] {
        &mut []
    }

    /// Evaluates the game's `index`th `first_delay` cell.
    #[doc(hidden)]
    fn first_delay<L>(_index: u32, _cx: &Context<'_, Self, L>) -> i32 {
        0
    }

    /// Turns what Rust leaves wrote to group variables into writes that are put off, as a sheet's are.
    #[doc(hidden)]
    #[inline]
    fn share_changes<L>(_before: &Self::Blackboard, _cx: &mut Context<'_, Self, L>) {}

    /// Carries out a write that [`Context::share`] put off.
    #[doc(hidden)]
    fn apply(_blackboard: &mut Self::Blackboard, _write: crate::variable::Write) {}
}

/// An enum generated from the rows of a sheet: `Monster`, `Action` or `Mark`. Only the generator implements it.
pub trait Named: Copy + Eq + Debug + Send + Sync + 'static {
    /// Every value, in sheet order.
    const ALL: &'static [Self];

    /// The name of each of [`ALL`](Self::ALL).
    #[doc(hidden)]
    const NAMES: &'static [&'static str];

    /// Their positions, sorted by name.
    #[doc(hidden)]
    const BY_NAME: &'static [u16];

    /// The position in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The name as the sheet has it.
    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// The value that the sheet calls `name`.
    fn from_name(name: &str) -> Option<Self> {
        let found = Self::BY_NAME.binary_search_by_key(&name, |&index| Self::NAMES[usize::from(index)]).ok()?;
        Some(Self::ALL[usize::from(Self::BY_NAME[found])])
    }
}
