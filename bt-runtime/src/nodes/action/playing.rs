//! An action that runs, and the minimum-frame promise.

#![allow(missing_docs)]

use alloc::vec::Vec;
use core::any::TypeId;
use core::hint::select_unpredictable;
use core::ops::RangeInclusive;

use bt_macros::inlined;
use bt_rules::math::count;
use bt_rules::timing::{Speed, free_frame};

use crate::node::{Outcome, Plain, Running, Since};
use crate::watch::OnTick;
use crate::{Action, Context, EventKind, Game};

/// Where a running action keeps its speed: `()` for one that has none, and so takes no room.
pub trait StoredSpeed: Plain {
    const VARIES: bool;
    fn new(factor: f32) -> Self;
    fn get(self) -> Speed;
}

impl StoredSpeed for () {
    const VARIES: bool = false;

    #[inlined]
    fn new(_: f32) {}

    #[inlined]
    fn get(self) -> Speed {
        Speed::NORMAL
    }
}

impl StoredSpeed for Speed {
    const VARIES: bool = true;

    #[inlined]
    fn new(factor: f32) -> Self {
        Self::new(factor)
    }

    #[inlined]
    fn get(self) -> Speed {
        self
    }
}

impl Plain for Speed {
    fn save(self, bytes: &mut Vec<u8>) {
        self.percent().save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_percent(u16::load(bytes)?)
    }
}

pub struct Playing<A, P> {
    since: Since<A>,
    speed: P,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Done,
    Fail,
    Cancel,
}

impl<A: 'static, P: StoredSpeed> Playing<A, P> {
    #[inlined]
    pub(super) fn new(tick: u32, speed: P) -> Self {
        Self { since: Since::new(tick), speed }
    }

    #[inlined]
    pub(super) fn speed(self) -> Speed {
        self.speed.get()
    }

    #[inlined]
    pub(super) fn frame<G: Game, L>(self, cx: &Context<'_, G, L>) -> u32 {
        cx.now().wrapping_sub(self.since.tick)
    }

    #[inlined]
    pub(super) fn tick_of(self, frame: u32) -> u32 {
        self.since.tick.saturating_add(frame)
    }

    #[inlined]
    pub(super) fn frames<G: Game, L>(self, stats: &G::Stats) -> Option<u32>
    where
        A: Action<G, L>,
    {
        Some(self.speed().length(count(A::frames(stats)?)))
    }

    #[inlined]
    pub(super) fn min_frames<G: Game, L>(self, stats: &G::Stats) -> u32
    where
        A: Action<G, L>,
    {
        self.speed().length(count(A::min_frames(stats)))
    }

    #[inlined]
    pub(super) fn played_out<G: Game, L>(self, cx: &Context<'_, G, L>) -> bool
    where
        A: Action<G, L>,
    {
        matches!(self.frames::<G, L>(cx.stats), Some(frames) if self.frame(cx) >= frames)
    }

    // This and the next are left to the optimizer, which reduces them to a few constants before it copies them.
    #[inline]
    fn free_tick<G: Game, L>(self, stats: &G::Stats, now: u32) -> u32
    where
        A: Action<G, L>,
    {
        let (frames, min_frames) = (self.frames::<G, L>(stats), self.min_frames::<G, L>(stats));
        let windows = windows_at(self.speed(), A::cancel_windows());
        self.tick_of(free_frame(frames, min_frames, windows, now.wrapping_sub(self.since.tick)))
    }

    /// The first tick from `now` on that ends the action, emits a mark, or changes a flag for the tick after it.
    #[inline]
    pub(super) fn next_event<G: Game, L>(self, stats: &G::Stats, now: u32) -> u32
    where
        A: Action<G, L>,
    {
        let (frame, end) = (now.wrapping_sub(self.since.tick), self.frames::<G, L>(stats).unwrap_or(u32::MAX));
        let mut next = end;
        for &(at, _) in A::marks() {
            next = sooner(next, self.speed().moment(at), frame);
        }
        for (_, frames) in A::FLAGS {
            let (first, last) = self.speed().window(frames.clone()).into_inner();
            next = sooner(next, first.wrapping_sub(1), frame);
            next = sooner(next, last.min(end.saturating_sub(1)), frame);
        }
        self.tick_of(next)
    }

    #[inlined]
    pub(super) fn end<G: Game, L>(self, ending: Ending, cx: &mut Context<'_, G, L>) -> Outcome<Self>
    where
        A: Action<G, L>,
    {
        let (action, frame) = (A::ID, self.frame(cx));
        cx.emit(match ending {
            Ending::Done => EventKind::Done { action, frame },
            Ending::Fail => EventKind::Fail { action, frame },
            Ending::Cancel => EventKind::Cancel { action, frame },
        });
        if ending == Ending::Done {
            A::on_done(cx)
        } else {
            A::on_cancel(cx)
        }
        Outcome::finished(ending == Ending::Done)
    }
}

/// The sooner of two frames, unless `other` is before `frame`.
#[inline]
fn sooner(next: u32, other: u32, frame: u32) -> u32 {
    select_unpredictable(other >= frame, next.min(other), next)
}

/// One iterator type for all actions, so that they share its code.
#[inline]
fn windows_at(speed: Speed, windows: &[RangeInclusive<u32>]) -> impl ExactSizeIterator<Item = RangeInclusive<u32>> {
    windows.iter().map(move |window| speed.window(window.clone()))
}

impl<G: Game, L, A: Action<G, L> + 'static, P: StoredSpeed> Running<G, L> for Playing<A, P> {
    const INLINED_LEAVES: u32 = 1;

    #[inlined]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        A::on_halt(cx);
        self.end(if self.played_out(cx) { Ending::Done } else { Ending::Cancel }, cx);
    }

    #[inlined]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        self.free_tick::<G, L>(cx.stats, cx.now())
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        found.push((A::ID, self.since.tick));
    }

    fn each_action(self, found: &mut dyn FnMut(G::Action, u32, Speed)) {
        found(A::ID, self.since.tick, self.speed());
    }

    #[inlined]
    fn repeat_effects(self, cx: &mut Context<'_, G, L>) {
        if const { matches!(A::ON_TICK, OnTick::Effect(_)) } {
            A::on_tick(cx, self.frame(cx));
        }
    }

    #[inlined]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        let mut flags = 0;
        for (bit, frames) in A::FLAGS {
            flags |= u64::from(self.speed().window(frames.clone()).contains(&self.frame(cx))) << bit;
        }
        if self.played_out(cx) { 0 } else { flags }
    }
}

impl<A: 'static, P: StoredSpeed> Plain for Playing<A, P> {
    fn save(self, bytes: &mut Vec<u8>) {
        (self.since, self.speed).save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Plain::load(bytes).map(|(since, speed)| Self { since, speed })
    }

    fn plays(self, found: &mut dyn FnMut(TypeId, u32, Speed)) {
        found(TypeId::of::<A>(), self.since.tick, self.speed());
    }
}

impl<A, P: Copy> Copy for Playing<A, P> {}

impl<A, P: Copy> Clone for Playing<A, P> {
    fn clone(&self) -> Self {
        *self
    }
}
