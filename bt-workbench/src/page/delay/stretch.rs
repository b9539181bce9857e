//! Stretches of ticks that all begin locked, and how they join when one branch follows another.
//!
//! Locks are tested as a tick begins, so an action's frame 0 delays nothing, and one that plays all its frames is
//! free for a moment before the next starts. Two locks join only if a branch ends, or is forced out, while locked.

use std::cmp::Reverse;
use std::ops::{Add, Range};

use bt_rules::model::Location;

/// An action or a pattern, and the cell that locks it.
#[derive(Clone, Copy, PartialEq)]
pub struct Holder<'a> {
    pub node: usize,
    pub at: &'a Location,
}

#[derive(Clone, Copy, Default)]
pub struct Stretch<'a> {
    pub ticks: u32,
    /// The first and the last.
    pub holders: Option<[Holder<'a>; 2]>,
    /// Why it has no known limit.
    pub or_more: Option<&'static str>,
}

impl<'a> Stretch<'a> {
    pub fn new(ticks: u32, holder: Holder<'a>) -> Self {
        Self { ticks, holders: (ticks > 0).then_some([holder; 2]), or_more: None }
    }

    pub fn is_empty(self) -> bool {
        self.ticks == 0 && self.or_more.is_none()
    }

    pub fn max(self, other: Self) -> Self {
        Self { or_more: self.or_more.or(other.or_more), ..if other.ticks > self.ticks { other } else { self } }
    }
}

impl Add for Stretch<'_> {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        let joined = self.holders.zip(next.holders).map(|([first, _], [_, last])| [first, last]);
        let (holders, or_more) = (joined.or(self.holders).or(next.holders), self.or_more.or(next.or_more));
        Self { ticks: self.ticks.saturating_add(next.ticks), holders, or_more }
    }
}

/// The longest stretches that a branch can have. The default is a branch that runs for a while with no lock.
#[derive(Clone, Copy, Default)]
pub struct Locking<'a> {
    pub longest: Stretch<'a>,
    /// From the tick after it is entered.
    pub opening: Stretch<'a>,
    /// Up to the tick on which it ends.
    pub closing: Stretch<'a>,
    /// From its entry to its end, if it can end with no free tick. That includes ending at once.
    pub whole: Option<Stretch<'a>>,
}

impl<'a> Locking<'a> {
    /// A branch that can end on the tick that enters it.
    pub fn instant() -> Self {
        Self { whole: Some(Stretch::default()), ..Self::default() }
    }

    /// A branch that is locked on these frames, which may overlap, and is free as it ends.
    pub fn of_frames(mut locks: Vec<(Range<u32>, Holder<'a>)>) -> Self {
        locks.sort_by_key(|(frames, _)| (frames.start.max(1), Reverse(frames.end)));
        let (mut all, mut stretch, mut end) = (Self::default(), Stretch::default(), 1);
        for (frames, holder) in locks {
            if frames.start > end {
                (stretch, end) = (Stretch::default(), frames.start);
            }
            stretch = stretch + Stretch::new(frames.end.saturating_sub(end), holder);
            end = end.max(frames.end);
            all.longest = all.longest.max(stretch);
            if end - stretch.ticks == 1 {
                all.opening = stretch;
            }
        }
        all
    }

    /// Either branch.
    pub fn or(self, other: Self) -> Self {
        Self {
            longest: self.longest.max(other.longest),
            opening: self.opening.max(other.opening),
            closing: self.closing.max(other.closing),
            whole: self.whole.into_iter().chain(other.whole).reduce(Stretch::max),
        }
    }

    /// This branch and `next`, which is entered on the tick that this one ends.
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            longest: self.longest.max(next.longest).max(self.closing + next.opening),
            opening: self.opening.max(self.whole.map(|whole| whole + next.opening).unwrap_or_default()),
            closing: next.closing.max(next.whole.map(|whole| self.closing + whole).unwrap_or_default()),
            whole: self.whole.zip(next.whole).map(|(first, second)| first + second),
        }
    }

    /// This branch, and then perhaps `next`.
    pub fn then(self, next: Self) -> Self {
        self.or(self.followed_by(next))
    }

    /// The same branch if it can end on any tick, locked or not.
    pub fn cut_short(self) -> Self {
        Self { closing: self.longest, whole: Some(self.opening), ..self }
    }

    /// Up to that many rounds, or else any number.
    pub fn repeated(self, rounds: Option<u32>) -> Self {
        match (rounds, self.whole.filter(|whole| !whole.is_empty())) {
            (Some(0 | 1), _) => self,
            (_, None) => self.then(self),
            (None, Some(_)) => self.then(self).unlimited("it can end while locked and start again"),
            (Some(rounds), Some(whole)) => {
                let between = Stretch { ticks: whole.ticks.saturating_mul(rounds - 2), ..whole };
                self.then(Self { longest: between, opening: between, closing: between, whole: Some(between) })
                    .then(self)
            }
        }
    }

    pub fn unlimited(self, reason: &'static str) -> Self {
        let open = |stretch: Stretch<'a>| Stretch { or_more: Some(reason), ..stretch };
        let [longest, opening, closing] = [self.longest, self.opening, self.closing].map(open);
        Self { longest, opening, closing, whole: Some(open(self.whole.unwrap_or_default())) }
    }
}
