//! The `Forced` node.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// As a direct child of a reactive node, `A` is ticked even while a later child is locked, and may end it.
pub struct Forced<A>(PhantomData<A>);

impl<A: Node> Node for Forced<A> {
    type Run = A::Run;
    const SHAPE: Shape = Shape::around(&A::SHAPE);
    const FORCED: bool = true;
}

impl<G: Game, L, A: Tick<G, L>> Tick<G, L> for Forced<A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        answer!(R, cx, at, A::tick(run, at.inside(&Self::SHAPE), cx, old))
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        A::forecast(at.inside(&Self::SHAPE), cx, watch, live)
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        A::watch(run, at.inside(&Self::SHAPE), cx, watch);
    }
}
