//! The `Condition` node.

use core::convert::Infallible;
use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::watch::{Forecast, Watch, track};
use crate::{Condition, Context, Game};

/// Succeeds if the [`Condition`] `C` holds, and fails if not.
pub struct If<C>(PhantomData<C>);

impl<C: 'static> Node for If<C> {
    type Run = Infallible;
    const SHAPE: Shape = Shape::LEAF;
}

impl<G: Game, L, C: Condition<G, L> + 'static> Tick<G, L> for If<C> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        _: Option<Infallible>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        _: &mut R,
    ) -> Outcome<Infallible> {
        answer!(R, cx, at, Outcome::finished(C::holds(cx)))
    }

    #[inlined]
    fn forecast(_: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        track!(watch, live, C::TRACKING, C::holds(cx), C::guard(cx))
    }
}
