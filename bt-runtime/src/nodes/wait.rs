//! The `Wait` node.

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::math::deadline;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::watch::Watch;
use crate::{Context, Game, Number};

/// Runs for `N` ticks and succeeds, with no event. `N` is evaluated once, at the start.
pub struct Wait<N>(PhantomData<N>);

impl<N: 'static> Node for Wait<N> {
    /// The tick on which it ends.
    type Run = u32;
    const SHAPE: Shape = Shape::LEAF;
}

impl<G: Game, L, N: Number<G, L> + 'static> Tick<G, L> for Wait<N> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(run: Option<u32>, at: Place, cx: &mut Context<'_, G, L>, _: &mut R) -> Outcome<u32> {
        let end = run.unwrap_or_else(|| deadline(cx.now(), N::value(cx)));
        answer!(R, cx, at, if cx.now() < end { Outcome::Running(end) } else { Outcome::Success })
    }

    #[inlined]
    fn watch(end: Self::Run, _: Place, _: &Context<'_, G, L>, watch: &mut Watch) {
        watch.wake_at(end);
    }
}
