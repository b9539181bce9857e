//! When a sleeping agent wakes.

/// The low half of the world's tick on which an agent wakes, and the effect to apply to it until then.
#[derive(Clone, Copy)]
pub struct Alarm(u32);

impl Alarm {
    #[inline]
    pub fn new(now: u32, sleep: u32, effect: u16) -> Self {
        let tick = now.wrapping_add(sleep.min(u16::MAX.into())) as u16;
        Self(u32::from(effect) << 16 | u32::from(tick))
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
