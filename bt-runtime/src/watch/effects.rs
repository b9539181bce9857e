//! The `on_tick` effects that the vector path applies to sleeping agents.

use core::hint::{black_box, select_unpredictable};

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
