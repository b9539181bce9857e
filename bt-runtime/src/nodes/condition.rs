//! The `Condition` node.

use core::convert::Infallible;
use core::marker::PhantomData;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Status, Tick, answer};
use crate::watch::{Watch, watched};
use crate::{Condition, Context, Game};

/// Succeeds if the [`Condition`] `C` holds, and fails if not.
pub struct If<C>(PhantomData<C>);

impl<C: 'static> Node for If<C> {
    type Run = Infallible;
    const SHAPE: Shape = Shape::LEAF;
}

impl<G: Game, L, C: Condition<G, L> + 'static> Tick<G, L> for If<C> {
    #[inline]
    fn tick<R: Replaced<G, L>>(
        _: Option<Infallible>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        _: &mut R,
    ) -> Outcome<Infallible> {
        answer!(R, cx, at, Outcome::finished(C::holds(cx)))
    }

    #[inline]
    fn watch(_: Option<Infallible>, _: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<Status> {
        Some(if watched!(watch, C::SENSE, C::holds(cx)) { Status::Success } else { Status::Failure })
    }
}
