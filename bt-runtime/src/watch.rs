//! What has to happen before a tick can change anything for an agent.
//!
//! After an ordinary tick, [`Tick::watch`](crate::node::Tick::watch) walks the tree as the next tick would, and writes
//! down the conditions it met and the first timer. Until one of those changes, every tick does the same nothing, and
//! the vector path skips it.
//!
//! Agents are out of step, so a branch on their data is often mispredicted, and costs more than dozens of plain
//! instructions. The code that looks ahead therefore computes both sides, with `&` and `|`.

#![allow(missing_docs)]

use core::hint::{black_box, select_unpredictable};

/// A slot takes two bits of a word: whether it is watched, and its value.
const SLOTS_PER_WORD: usize = 16;
pub(crate) const WORDS: usize = 8;

/// How the vector path learns the value of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// It never changes.
    Fixed,
    /// It is a function of the blackboard, reported in this slot. No other condition of the same tree has it.
    Slot(usize),
    /// It is partly random or written in Rust, but can hold only while its guard does, which is reported in this slot.
    Guard(usize),
    /// Nothing is known, so an agent that would look at it is ticked.
    Opaque,
}

/// What an action does on a tick on which nothing changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnTick {
    Nothing,
    /// An `on_tick` that maps the blackboard to itself, which the vector path applies. The number is not 0.
    Effect(u16),
    Opaque,
}

/// Which [`OnTick::Effect`] applies to an agent. Generated code computes them all, and keeps the results of that one.
#[derive(Clone, Copy)]
pub struct EffectPicker {
    effect: u32,
    /// Hides from the compiler that a value is stored back unchanged. It would use masked stores, which are slow on AMD.
    zero: u32,
}

impl EffectPicker {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { effect: 0, zero: black_box(0) }
    }

    #[inline(always)]
    pub(crate) fn only(self, effect: u32) -> Self {
        Self { effect, ..self }
    }

    /// `new` if the effect with this number applies.
    #[inline(always)]
    pub fn pick<T>(self, effect: u32, new: T, old: T) -> T {
        select_unpredictable(self.effect == effect, new, old)
    }

    #[inline(always)]
    pub fn pick_int(self, effect: u32, new: i32, old: i32) -> i32 {
        self.pick(effect, new, old | self.zero.cast_signed())
    }

    #[inline(always)]
    pub fn pick_float(self, effect: u32, new: f32, old: f32) -> f32 {
        self.pick(effect, new, f32::from_bits(old.to_bits() | self.zero))
    }
}

/// Which conditions hold: a bit for each slot, in the low half of a word.
#[derive(Clone, Copy, Default)]
pub struct ConditionBits(pub(crate) [u32; WORDS]);

impl ConditionBits {
    #[inline]
    pub fn add(&mut self, slot: usize, holds: bool) {
        self.0[slot / SLOTS_PER_WORD] |= u32::from(holds) << (slot % SLOTS_PER_WORD);
    }

    pub(crate) const fn words_for(slots: usize) -> usize {
        slots.div_ceil(SLOTS_PER_WORD)
    }
}

/// The watched slots of one word of [`ConditionBits`] that have changed.
#[inline(always)]
pub(crate) fn changed_bits(conditions: u32, expected: u32) -> u32 {
    (conditions ^ expected) & expected >> SLOTS_PER_WORD
}

#[derive(Clone, Copy)]
pub struct Watch {
    /// The high half of each word has the slots whose change wakes the agent, and the low half their values.
    pub(crate) expected: [u32; WORDS],
    /// This tick wakes it too.
    pub(crate) alarm: u32,
    /// The [`OnTick::Effect`] to apply meanwhile, or 0.
    pub(crate) effect: u16,
}

/// How a node that isn't running would finish at once, changing nothing. Where it might do more, both are false.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub(crate) succeeds: bool,
    pub(crate) fails: bool,
}

impl Forecast {
    pub(crate) const UNKNOWN: Self = Self { succeeds: false, fails: false };

    #[inline]
    pub(crate) fn finished(succeeds: bool) -> Self {
        Self { succeeds, fails: !succeeds }
    }

    /// Whether it surely succeeds, or for `false` whether it surely fails.
    #[inline]
    pub(crate) fn is(self, success: bool) -> bool {
        if success { self.succeeds } else { self.fails }
    }

    #[inline]
    pub(crate) fn when(self, applies: bool) -> Self {
        Self { succeeds: self.succeeds & applies, fails: self.fails & applies }
    }

    /// Joins two forecasts, of which at most one [applies](Self::when).
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        Self { succeeds: self.succeeds | other.succeeds, fails: self.fails | other.fails }
    }
}

/// The forecast of a condition. If `live`, a change of its value wakes the agent. An opaque one isn't evaluated.
macro_rules! sense {
    ($watch:expr, $live:expr, $sense:expr, $holds:expr $(, $guard:expr)?) => {
        match $sense {
            $crate::watch::Sense::Fixed => $crate::watch::Forecast::finished($holds),
            $crate::watch::Sense::Slot(slot) => $watch.expect(slot, $holds, $live),
            $($crate::watch::Sense::Guard(slot) => {
                $crate::watch::Forecast { succeeds: false, ..$watch.expect(slot, $guard, $live) }
            })?
            _ => $crate::watch::Forecast::UNKNOWN,
        }
    };
}

pub(crate) use sense;

impl Watch {
    /// Nothing wakes the agent yet.
    #[inline]
    pub(crate) fn new() -> Self {
        Self { expected: [0; WORDS], alarm: u32::MAX, effect: 0 }
    }

    #[inline]
    pub(crate) fn wake_at(&mut self, tick: u32) {
        self.alarm = self.alarm.min(tick);
    }

    #[inline]
    pub(crate) fn wake_at_if(&mut self, wanted: bool, tick: u32) {
        self.wake_at(select_unpredictable(wanted, tick, u32::MAX));
    }

    #[inline]
    pub(crate) fn stay_awake(&mut self) {
        self.alarm = 0;
    }

    #[inline]
    pub(crate) fn expect(&mut self, slot: usize, holds: bool, live: bool) -> Forecast {
        self.expected[slot / SLOTS_PER_WORD] |=
            (u32::from(live) << SLOTS_PER_WORD | u32::from(holds)) << (slot % SLOTS_PER_WORD);
        // The vector path senses before it applies the effect, so it can't speak for a condition that comes after one.
        Forecast::finished(holds).when(self.effect == 0)
    }

    #[inline]
    pub(crate) fn keep_up(&mut self, routine: OnTick) {
        match routine {
            OnTick::Nothing => {}
            OnTick::Effect(effect) if self.effect == 0 => self.effect = effect,
            _ => self.stay_awake(),
        }
    }
}
