//! When a sleeping agent wakes.

/// The low half of the world's tick on which an agent wakes, and the effect to apply to it until then.
#[derive(Clone, Copy)]
pub struct Alarm(u32);

impl Alarm {
    /// One that is too far off rings early, which does no harm.
    #[inline]
    pub fn new(tick: u32, effect: u16) -> Self {
        Self(u32::from(effect) << 16 | tick & 0xffff)
    }

    #[inline(always)]
    pub fn rings(self, now: u32) -> bool {
        (self.0 ^ now) & 0xffff == 0
    }

    #[inline(always)]
    pub fn effect(self) -> u32 {
        self.0 >> 16
    }
}
