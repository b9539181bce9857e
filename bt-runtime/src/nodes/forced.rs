//! The `Forced` node.

use core::marker::PhantomData;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Status, Tick, answer};
use crate::watch::Watch;
use crate::{Context, Game};

/// As a direct child of a reactive node, `A` is ticked even while a later child is locked, and may end it.
pub struct Forced<A>(PhantomData<A>);

impl<A: Node> Node for Forced<A> {
    type Run = A::Run;
    const SHAPE: Shape = Shape::around(&A::SHAPE);
    const FORCED: bool = true;
}

impl<G: Game, L, A: Tick<G, L>> Tick<G, L> for Forced<A> {
    #[inline]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        answer!(R, cx, at, A::tick(run, at.inside(&Self::SHAPE), cx, old))
    }

    #[inline]
    fn watch(run: Option<Self::Run>, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<Status> {
        A::watch(run, at.inside(&Self::SHAPE), cx, watch)
    }
}
