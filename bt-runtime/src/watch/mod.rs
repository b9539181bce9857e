//! What has to happen before a tick can change anything for an agent.
//!
//! [`Tick::watch`](crate::node::Tick::watch) walks the tree as the next tick would, and notes the conditions that it
//! meets and the first timer. Until one of those changes, a tick would change nothing, and the vector path skips it.
//!
//! Agents are out of step, so a branch on their data is often mispredicted, and costs more than dozens of plain
//! instructions. The code that looks ahead therefore computes both sides, with `&` and `|`.

#![allow(missing_docs)]

mod conditions;
mod effects;
mod forecast;

use core::hint::select_unpredictable;

pub(crate) use self::conditions::changed_bits;
use self::conditions::{BITS_PER_WORD, WORDS};
pub use self::conditions::{ConditionBits, Tracking};
pub use self::effects::{EffectPicker, OnTick};
pub use self::forecast::Forecast;

#[derive(Clone, Copy)]
pub struct Watch {
    /// The high half of each word has the conditions whose change wakes the agent, and the low half their values.
    pub(crate) expected: [u32; WORDS],
    /// This tick wakes it too.
    pub(crate) alarm: u32,
    /// The [`OnTick::Effect`] to apply meanwhile, or 0.
    pub(crate) effect: u16,
    /// False where the only question is whether the tick at hand changes anything. Locks may then be ignored: they
    /// seldom hold anything back, and the tick itself finds them.
    pub(crate) looks_ahead: bool,
}

/// The forecast of a condition. If `live`, a change of its value wakes the agent. An untracked one isn't evaluated.
macro_rules! track {
    ($watch:expr, $live:expr, $tracking:expr, $holds:expr $(, $guard:expr)?) => {
        match const { $tracking } {
            $crate::watch::Tracking::Constant => $crate::watch::Forecast::finished($holds),
            $crate::watch::Tracking::Bit(bit) => $watch.expect(bit, $holds, $live),
            $($crate::watch::Tracking::GuardBit(bit) => {
                $crate::watch::Forecast { succeeds: false, ..$watch.expect(bit, $guard, $live) }
            })?
            _ => $crate::watch::Forecast::UNKNOWN,
        }
    };
}

pub(crate) use track;

impl Watch {
    /// Nothing wakes the agent yet.
    #[inline]
    pub(crate) fn new() -> Self {
        Self { expected: [0; WORDS], alarm: u32::MAX, effect: 0, looks_ahead: true }
    }

    /// One that only learns whether the alarm is due now.
    #[inline]
    pub(crate) fn for_this_tick() -> Self {
        Self { looks_ahead: false, ..Self::new() }
    }

    #[inline]
    pub(crate) fn wake_at(&mut self, tick: u32) {
        self.alarm = self.alarm.min(tick);
    }

    #[inline]
    pub(crate) fn wake_at_if(&mut self, wanted: bool, tick: u32) {
        self.wake_at(select_unpredictable(wanted, tick, u32::MAX));
    }

    /// The same, for a tick that is known to be a later one.
    #[inline]
    pub(crate) fn wake_later_if(&mut self, wanted: bool, tick: u32) {
        if self.looks_ahead {
            self.wake_at_if(wanted, tick);
        }
    }

    #[inline]
    pub(crate) fn stay_awake(&mut self) {
        self.alarm = 0;
    }

    #[inline]
    pub(crate) fn expect(&mut self, bit: usize, holds: bool, live: bool) -> Forecast {
        if self.looks_ahead {
            self.expected[bit / BITS_PER_WORD] |=
                (u32::from(live) << BITS_PER_WORD | u32::from(holds)) << (bit % BITS_PER_WORD);
        }
        // The vector path evaluates conditions before it applies the effect, so it can't vouch for one that follows it.
        Forecast::finished(holds).when(self.effect == 0)
    }

    /// Has a running action's `on_tick` applied while the agent sleeps, or else keeps it awake.
    #[inline]
    pub(crate) fn repeat(&mut self, on_tick: OnTick) {
        match on_tick {
            OnTick::Nothing => {}
            OnTick::Effect(effect) if self.effect == 0 => self.effect = effect,
            _ => self.stay_awake(),
        }
    }
}
