//! An action that runs, and the minimum-frame promise.

#![allow(missing_docs)]

use alloc::vec::Vec;

use bt_macros::fused;
use bt_rules::math::count;
use bt_rules::timing::{Speed, free_frame};

use crate::node::{Outcome, Plain, Running, Since};
use crate::{Action, Context, EventKind, Game};

/// Where a running action keeps its speed: `()` for one that has none, and so takes no room.
pub trait Pace: Plain {
    const VARIES: bool;
    fn new(factor: f32) -> Self;
    fn speed(self) -> Speed;
}

impl Pace for () {
    const VARIES: bool = false;

    #[fused]
    fn new(_: f32) {}

    #[fused]
    fn speed(self) -> Speed {
        Speed::NORMAL
    }
}

impl Pace for Speed {
    const VARIES: bool = true;

    #[fused]
    fn new(factor: f32) -> Self {
        Self::new(factor)
    }

    #[fused]
    fn speed(self) -> Speed {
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
    pace: P,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Done,
    Fail,
    Cancel,
}

impl<A: 'static, P: Pace> Playing<A, P> {
    #[fused]
    pub(super) fn new(tick: u32, pace: P) -> Self {
        Self { since: Since::new(tick), pace }
    }

    #[fused]
    pub(super) fn speed(self) -> Speed {
        self.pace.speed()
    }

    #[fused]
    pub(super) fn frame<G: Game, L>(self, cx: &Context<'_, G, L>) -> u32 {
        cx.now().wrapping_sub(self.since.tick)
    }

    #[fused]
    pub(super) fn tick_of(self, frame: u32) -> u32 {
        self.since.tick.saturating_add(frame)
    }

    #[fused]
    pub(super) fn frames<G: Game, L>(self, cx: &Context<'_, G, L>) -> Option<u32>
    where
        A: Action<G, L>,
    {
        Some(self.speed().length(count(A::frames(cx.stats)?)))
    }

    #[fused]
    pub(super) fn min_frames<G: Game, L>(self, cx: &Context<'_, G, L>) -> u32
    where
        A: Action<G, L>,
    {
        self.speed().length(count(A::min_frames(cx.stats)))
    }

    #[fused]
    pub(super) fn played_out<G: Game, L>(self, cx: &Context<'_, G, L>) -> bool
    where
        A: Action<G, L>,
    {
        matches!(self.frames(cx), Some(frames) if self.frame(cx) >= frames)
    }

    #[fused]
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

impl<G: Game, L, A: Action<G, L> + 'static, P: Pace> Running<G, L> for Playing<A, P> {
    #[fused]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        A::on_halt(cx);
        self.end(if self.played_out(cx) { Ending::Done } else { Ending::Cancel }, cx);
    }

    #[fused]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        let windows = A::cancel_windows().iter().map(|window| self.speed().window(window.clone()));
        self.tick_of(free_frame(self.frames(cx), self.min_frames(cx), windows, self.frame(cx)))
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        found.push((A::ID, self.since.tick));
    }

    fn speeds(self, found: &mut Vec<u16>) {
        found.push(self.speed().percent());
    }

    #[fused]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        let mut flags = 0;
        for (bit, frames) in A::FLAGS {
            flags |= u64::from(self.speed().window(frames.clone()).contains(&self.frame(cx))) << bit;
        }
        if self.played_out(cx) { 0 } else { flags }
    }
}

impl<A: 'static, P: Pace> Plain for Playing<A, P> {
    fn save(self, bytes: &mut Vec<u8>) {
        (self.since, self.pace).save(bytes);
    }

    fn load(bytes: &mut &[u8]) -> Option<Self> {
        Plain::load(bytes).map(|(since, pace)| Self { since, pace })
    }
}

impl<A, P: Copy> Copy for Playing<A, P> {}

impl<A, P: Copy> Clone for Playing<A, P> {
    fn clone(&self) -> Self {
        *self
    }
}
