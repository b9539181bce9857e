//! Cancel before start: the halt that waits until an action is sure to replace what runs.

use bt_macros::inlined;

use super::running::Running;
use super::sealed::Sealed;
use crate::{Context, Game};

/// The branch that an action replaces if it starts now. Most nodes only pass it on.
pub trait Replaced<G: Game, L = ()>: Sealed {
    /// Whether nodes note their decisions. It is here because this is the one type that reaches every node.
    #[doc(hidden)]
    const TRACED: bool;

    /// Whether the root is too large to be one function.
    #[doc(hidden)]
    const IN_LARGE_TREE: bool;

    /// Halts that branch, if there is one and it still runs.
    fn halt(&mut self, cx: &mut Context<'_, G, L>);
}

/// What the root replaces.
pub(crate) struct Nothing<const TRACED: bool, const LARGE: bool>;

impl<const TRACED: bool, const LARGE: bool> Sealed for Nothing<TRACED, LARGE> {}

impl<G: Game, L, const TRACED: bool, const LARGE: bool> Replaced<G, L> for Nothing<TRACED, LARGE> {
    const TRACED: bool = TRACED;
    const IN_LARGE_TREE: bool = LARGE;

    #[inlined]
    fn halt(&mut self, _: &mut Context<'_, G, L>) {}
}

/// What the earlier children of a reactive node replace: its later child, or else what the node itself replaces.
pub(crate) struct Later<'a, T, R> {
    pub run: Option<T>,
    pub outer: &'a mut R,
}

impl<T, R> Sealed for Later<'_, T, R> {}

impl<G: Game, L, T: Running<G, L>, R: Replaced<G, L>> Replaced<G, L> for Later<'_, T, R> {
    const TRACED: bool = R::TRACED;
    const IN_LARGE_TREE: bool = R::IN_LARGE_TREE;

    // Every action of the earlier children has a copy of this, unless it is called.
    #[inlined(unless = R::IN_LARGE_TREE)]
    fn halt(&mut self, cx: &mut Context<'_, G, L>) {
        match self.run {
            Some(run) => {
                self.run = None;
                run.halt(cx);
            }
            None => self.outer.halt(cx),
        }
    }
}
