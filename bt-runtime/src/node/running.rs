//! What a parent can do to a running branch besides ticking it.

use alloc::vec::Vec;
use core::convert::Infallible;

use bt_macros::inlined;
use bt_rules::timing::Speed;

use super::plain::Plain;
use super::state::Either;
use crate::{Context, Game};

/// A release build inlines the code of this many leaves at most where a branch is halted or asked for its lock.
const MOST_INLINED_LEAVES: u32 = 10;

/// The state of a running branch.
///
/// Numbers have nothing to halt, and options and pairs pass everything on to what they hold. So a node that counts
/// something and has one child can use `(u32, Child::Run)`, and needs no implementation of its own.
pub trait Running<G: Game, L = ()>: Plain {
    /// How many leaves each of its methods adds to the caller.
    #[doc(hidden)]
    const INLINED_LEAVES: u32 = 0;

    /// Stops the branch, locked or not: depth first and left to right.
    #[inlined]
    fn halt(self, _cx: &mut Context<'_, G, L>) {}

    /// No sooner than this tick may the branch be halted. It is locked if that is after [`Context::now`].
    #[inlined]
    fn locked_until(self, _cx: &Context<'_, G, L>) -> u32 {
        0
    }

    /// Appends each running action, with the tick on which it started.
    fn actions(self, _found: &mut Vec<(G::Action, u32)>) {}

    /// [`actions`](Self::actions) with their speeds, and with no list.
    #[doc(hidden)]
    fn each_action(self, found: &mut dyn FnMut(G::Action, u32, Speed)) {
        let mut actions = Vec::new();
        self.actions(&mut actions);
        actions.into_iter().for_each(|(action, since)| found(action, since, Speed::NORMAL));
    }

    /// Applies the `on_tick` effects of the branch's actions, on a tick that a watch has found to do nothing else.
    #[doc(hidden)]
    #[inlined]
    fn repeat_effects(self, _cx: &mut Context<'_, G, L>) {}

    /// A bit for each flag that the branch's actions have on this tick. A state that holds a child's run passes it on.
    #[inlined]
    fn flags(self, _cx: &Context<'_, G, L>) -> u64 {
        0
    }
}

macro_rules! inert {
    ($($state:ty),*) => {$(impl<G: Game, L> Running<G, L> for $state {})*};
}

inert!(Infallible, (), bool, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

impl<G: Game, L, T: Running<G, L>> Running<G, L> for Option<T> {
    const INLINED_LEAVES: u32 = T::INLINED_LEAVES;

    #[inlined]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        if let Some(run) = self {
            run.halt(cx);
        }
    }

    #[inlined]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        if let Some(run) = self { run.locked_until(cx) } else { 0 }
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        if let Some(run) = self {
            run.actions(found);
        }
    }

    fn each_action(self, found: &mut dyn FnMut(G::Action, u32, Speed)) {
        if let Some(run) = self {
            run.each_action(found);
        }
    }

    #[inlined]
    fn repeat_effects(self, cx: &mut Context<'_, G, L>) {
        if let Some(run) = self {
            run.repeat_effects(cx);
        }
    }

    #[inlined]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        if let Some(run) = self { run.flags(cx) } else { 0 }
    }
}

/// Whether the methods of two runs together are functions of their own.
const fn is_called<G: Game, L, A: Running<G, L>, B: Running<G, L>>() -> bool {
    A::INLINED_LEAVES + B::INLINED_LEAVES > MOST_INLINED_LEAVES
}

const fn inlined_leaves<G: Game, L, A: Running<G, L>, B: Running<G, L>>() -> u32 {
    if is_called::<G, L, A, B>() { 1 } else { A::INLINED_LEAVES + B::INLINED_LEAVES }
}

impl<G: Game, L, A: Running<G, L>, B: Running<G, L>> Running<G, L> for (A, B) {
    const INLINED_LEAVES: u32 = inlined_leaves::<G, L, A, B>();

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        self.0.halt(cx);
        self.1.halt(cx);
    }

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        self.0.locked_until(cx).max(self.1.locked_until(cx))
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        self.0.actions(found);
        self.1.actions(found);
    }

    fn each_action(self, found: &mut dyn FnMut(G::Action, u32, Speed)) {
        self.0.each_action(found);
        self.1.each_action(found);
    }

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn repeat_effects(self, cx: &mut Context<'_, G, L>) {
        self.0.repeat_effects(cx);
        self.1.repeat_effects(cx);
    }

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        self.0.flags(cx) | self.1.flags(cx)
    }
}

impl<G: Game, L, A: Running<G, L>, B: Running<G, L>> Running<G, L> for Either<A, B> {
    const INLINED_LEAVES: u32 = inlined_leaves::<G, L, A, B>();

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        match self {
            Self::First(run) => run.halt(cx),
            Self::Second(run) => run.halt(cx),
        }
    }

    #[inlined(unless = is_called::<G, L, A, B>())]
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

    fn each_action(self, found: &mut dyn FnMut(G::Action, u32, Speed)) {
        match self {
            Self::First(run) => run.each_action(found),
            Self::Second(run) => run.each_action(found),
        }
    }

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn repeat_effects(self, cx: &mut Context<'_, G, L>) {
        match self {
            Self::First(run) => run.repeat_effects(cx),
            Self::Second(run) => run.repeat_effects(cx),
        }
    }

    #[inlined(unless = is_called::<G, L, A, B>())]
    fn flags(self, cx: &Context<'_, G, L>) -> u64 {
        match self {
            Self::First(run) => run.flags(cx),
            Self::Second(run) => run.flags(cx),
        }
    }
}
