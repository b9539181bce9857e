//! What a parent can do to a running branch besides ticking it.

use alloc::vec::Vec;
use core::convert::Infallible;
use core::marker::PhantomData;

use bt_macros::fused;
use bt_rules::timing::Speed;

use super::Plain;
use crate::{Context, Game};

/// The state of a running branch.
///
/// Numbers have nothing to halt, and options and pairs pass everything on to what they hold. So a node that counts
/// something and has one child can use `(u32, Child::Run)`, and needs no implementation of its own.
pub trait Running<G: Game, L = ()>: Plain {
    /// Stops the branch, locked or not: depth first and left to right.
    #[fused]
    fn halt(self, _cx: &mut Context<'_, G, L>) {}

    /// No sooner than this tick may the branch be halted. It is locked if that is after [`Context::now`].
    #[fused]
    fn locked_until(self, _cx: &Context<'_, G, L>) -> u32 {
        0
    }

    /// Appends each running action, with the tick on which it started.
    fn actions(self, _found: &mut Vec<(G::Action, u32)>) {}

    /// Appends the speed of each of [`actions`](Self::actions), as a percentage.
    #[doc(hidden)]
    fn speeds(self, found: &mut Vec<u16>) {
        let mut actions = Vec::new();
        self.actions(&mut actions);
        found.extend(actions.iter().map(|_| Speed::NORMAL.percent()));
    }

    /// A bit for each flag that the branch's actions have on this tick. A state that holds a child's passes this on.
    #[fused]
    fn flags(self, _cx: &Context<'_, G, L>) -> u64 {
        0
    }
}

macro_rules! inert {
    ($($state:ty),*) => {$(impl<G: Game, L> Running<G, L> for $state {})*};
}

inert!(Infallible, (), bool, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

impl<G: Game, L, T: Running<G, L>> Running<G, L> for Option<T> {
    #[fused]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        if let Some(run) = self {
            run.halt(cx);
        }
    }

    #[fused]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        if let Some(run) = self { run.locked_until(cx) } else { 0 }
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        if let Some(run) = self {
            run.actions(found);
        }
    }

    fn speeds(self, found: &mut Vec<u16>) {
        if let Some(run) = self {
            run.speeds(found);
        }
    }

    #[fused]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        if let Some(run) = self { run.flags(cx) } else { 0 }
    }
}

impl<G: Game, L, A: Running<G, L>, B: Running<G, L>> Running<G, L> for (A, B) {
    #[fused]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        self.0.halt(cx);
        self.1.halt(cx);
    }

    #[fused]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        self.0.locked_until(cx).max(self.1.locked_until(cx))
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        self.0.actions(found);
        self.1.actions(found);
    }

    fn speeds(self, found: &mut Vec<u16>) {
        self.0.speeds(found);
        self.1.speeds(found);
    }

    #[fused]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        self.0.flags(cx) | self.1.flags(cx)
    }
}

/// The run of one of two branches. They share their bytes, so a tree's state is as large as its longest path.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A, B> Either<A, B> {
    /// The run of each branch, of which at most one has any.
    #[fused]
    pub(crate) fn split(run: Option<Self>) -> (Option<A>, Option<B>) {
        match run {
            None => (None, None),
            Some(Self::First(run)) => (Some(run), None),
            Some(Self::Second(run)) => (None, Some(run)),
        }
    }
}

impl<G: Game, L, A: Running<G, L>, B: Running<G, L>> Running<G, L> for Either<A, B> {
    #[fused]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        match self {
            Self::First(run) => run.halt(cx),
            Self::Second(run) => run.halt(cx),
        }
    }

    #[fused]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        match self {
            Self::First(run) => run.locked_until(cx),
            Self::Second(run) => run.locked_until(cx),
        }
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        match self {
            Self::First(run) => run.actions(found),
            Self::Second(run) => run.actions(found),
        }
    }

    fn speeds(self, found: &mut Vec<u16>) {
        match self {
            Self::First(run) => run.speeds(found),
            Self::Second(run) => run.speeds(found),
        }
    }

    #[fused]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        match self {
            Self::First(run) => run.flags(cx),
            Self::Second(run) => run.flags(cx),
        }
    }
}

/// The tick on which a `T` started.
pub struct Since<T> {
    pub(crate) tick: u32,
    what: PhantomData<fn() -> T>,
}

impl<T> Since<T> {
    #[fused]
    pub(crate) const fn new(tick: u32) -> Self {
        Self { tick, what: PhantomData }
    }
}

impl<T> Copy for Since<T> {}

impl<T> Clone for Since<T> {
    fn clone(&self) -> Self {
        *self
    }
}
