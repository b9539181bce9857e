//! What has to happen before a tick can change anything for an agent.
//!
//! After an ordinary tick, [`Tick::watch`](crate::node::Tick::watch) walks the tree as the next tick would, and writes
//! down the conditions it met and the first timer. Until one of those changes, every tick does the same nothing, and
//! the vector path skips it.

#![allow(missing_docs)]

/// Each slot is two bits of a word: one for "holds" and one for "doesn't".
const SLOTS_PER_WORD: usize = 16;
pub(crate) const WORDS: usize = 4;

/// How the vector path learns the value of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// It never changes.
    Fixed,
    /// It is a function of the blackboard, reported in this slot. Conditions may share a slot, at the price of waking
    /// an agent for nothing.
    Slot(usize),
    /// It is random or written in Rust, so an agent that would look at it is ticked.
    Opaque,
}

/// What an action does on a tick on which nothing changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Nothing,
    /// An `on_tick` that maps the blackboard to itself, which the vector path applies. The number is not 0.
    Effect(u16),
    Opaque,
}

/// A set of facts of the form "the condition in slot 3 holds".
#[derive(Clone, Copy, Default)]
pub struct Facts(pub(crate) [u32; WORDS]);

impl Facts {
    #[inline]
    pub fn add(&mut self, slot: usize, holds: bool) {
        let bit = 1 << (slot % SLOTS_PER_WORD);
        self.0[slot / SLOTS_PER_WORD] |= if holds { bit } else { bit << SLOTS_PER_WORD };
    }

    pub(crate) const fn words_for(slots: usize) -> usize {
        slots.div_ceil(SLOTS_PER_WORD)
    }
}

#[derive(Clone, Copy)]
pub struct Watch {
    /// Any of these wakes the agent.
    pub(crate) triggers: Facts,
    /// So does this tick.
    pub(crate) alarm: u32,
    /// The [`Routine::Effect`] to apply meanwhile, or 0.
    pub(crate) effect: u16,
}

/// Evaluates a condition for a watch, and makes it wake the agent by changing. Returns `None` if it can't be watched.
macro_rules! watched {
    ($watch:expr, $sense:expr, $holds:expr) => {{
        $watch.can_see($sense)?;
        $watch.expect($sense, $holds)
    }};
}

pub(crate) use watched;

impl Watch {
    pub(crate) const NOTHING: Self = Self { triggers: Facts([0; WORDS]), alarm: u32::MAX, effect: 0 };

    #[inline]
    pub(crate) fn wake_at(&mut self, tick: u32) {
        self.alarm = self.alarm.min(tick);
    }

    /// The vector path senses before it applies the effect, so it can't speak for a condition that comes after one.
    #[inline]
    pub(crate) fn can_see(&self, sense: Sense) -> Option<()> {
        match sense {
            Sense::Fixed => Some(()),
            Sense::Slot(_) if self.effect == 0 => Some(()),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn expect(&mut self, sense: Sense, holds: bool) -> bool {
        if let Sense::Slot(slot) = sense {
            self.triggers.add(slot, !holds);
        }
        holds
    }

    #[inline]
    pub(crate) fn keep_up(&mut self, routine: Routine) -> Option<()> {
        match routine {
            Routine::Nothing => {}
            Routine::Effect(effect) if self.effect == 0 => self.effect = effect,
            _ => return None,
        }
        Some(())
    }

    /// Takes in a `trial` of something that a lock holds off until tick `free`.
    ///
    /// If it is `quiet` anyway the end of the lock doesn't matter, which saves most actions a tick. If not, the lock
    /// alone keeps the peace.
    #[inline]
    pub(crate) fn behind_lock(&mut self, trial: Self, quiet: bool, free: u32) {
        if quiet {
            *self = trial;
        } else {
            self.wake_at(free);
        }
    }
}
