//! The frames of one play of an action: what `speed` does to them, and when the action may be cancelled.

use core::ops::RangeInclusive;

use crate::math::round;

/// How fast an action plays, as a whole percentage from 1 to 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u16);

impl Speed {
    pub const NORMAL: Self = Self(100);
    const FASTEST: u16 = 10_000;

    /// From the value of a `speed` cell, in which 1 is normal.
    #[inline]
    pub fn new(factor: f32) -> Self {
        Self(round(factor * 100.0).clamp(1, Self::FASTEST.into()) as u16)
    }

    pub fn from_percent(percent: u16) -> Option<Self> {
        (1..=Self::FASTEST).contains(&percent).then_some(Self(percent))
    }

    #[inline]
    pub const fn percent(self) -> u16 {
        self.0
    }

    /// The ticks of `frames` or `min_frames`. They round up, so that the client has shown every frame by then.
    #[inline]
    pub fn length(self, frames: u32) -> u32 {
        if self == Self::NORMAL { frames } else { saturate((u64::from(frames) * 100).div_ceil(self.0.into())) }
    }

    /// The tick of a mark. It rounds down, so that it stays within the action.
    #[inline]
    pub fn moment(self, frame: u32) -> u32 {
        if self == Self::NORMAL { frame } else { saturate(u64::from(frame) * 100 / u64::from(self.0)) }
    }

    /// The ticks of a cancel window or a flag's range: one at least. An end of `u32::MAX` stays open.
    #[inline]
    pub fn window(self, frames: RangeInclusive<u32>) -> RangeInclusive<u32> {
        let (first, last) = (self.length(*frames.start()), *frames.end());
        first..=if last == u32::MAX { last } else { self.moment(last).max(first) }
    }
}

#[inline]
fn saturate(ticks: u64) -> u32 {
    ticks.try_into().unwrap_or(u32::MAX)
}

/// The first tick of an action on which it may be cancelled, for one that is on tick `frame`. It is locked if that is
/// later. Everything is in ticks since the start, with the speed applied, and `windows` ascend.
#[inline(always)]
pub fn free_frame(
    frames: Option<u32>,
    min_frames: u32,
    windows: impl ExactSizeIterator<Item = RangeInclusive<u32>>,
    frame: u32,
) -> u32 {
    let mut free = min_frames;
    if windows.len() > 0 {
        let from = min_frames.max(frame);
        free = { windows }.find(|window| from <= *window.end()).map_or(u32::MAX, |window| from.max(*window.start()));
    }
    free.min(frames.unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speed_is_a_whole_percentage_in_range() {
        let percents = [1.0, 1.234, 0.145, 0.0, -2.0, 1e9, f32::NAN].map(|factor| Speed::new(factor).percent());
        assert_eq!(percents, [100, 123, 15, 1, 1, 10_000, 1]);
    }

    #[test]
    fn lengths_round_up_and_moments_down() {
        let fast = Speed::new(1.5);
        assert_eq!([fast.length(10), fast.moment(10), Speed::new(0.01).length(u32::MAX)], [7, 6, u32::MAX]);
        assert_eq!([4..=20, 10..=10, 4..=u32::MAX].map(|it| fast.window(it)), [3..=13, 7..=7, 3..=u32::MAX]);
    }

    #[test]
    fn an_action_is_free_in_its_next_window_or_at_its_end() {
        let free = |frame| free_frame(Some(40), 12, [5..=14, 20..=25].into_iter(), frame);
        assert_eq!([0, 13, 15, 26].map(free), [12, 13, 20, 40]);
        assert_eq!(free_frame(None, 12, [].into_iter(), 30), 12);
    }
}
