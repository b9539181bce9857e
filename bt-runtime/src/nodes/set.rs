//! The `Set` node.

use core::convert::Infallible;
use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::{Context, Effect, Game};

/// Applies the [`Effect`] `E` and succeeds, with no event.
pub struct Set<E>(PhantomData<E>);

impl<E: 'static> Node for Set<E> {
    type Run = Infallible;
    const SHAPE: Shape = Shape::LEAF;
}

impl<G: Game, L, E: Effect<G, L> + 'static> Tick<G, L> for Set<E> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        _: Option<Infallible>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        _: &mut R,
    ) -> Outcome<Infallible> {
        E::apply(cx);
        answer!(R, cx, at, Outcome::Success)
    }
}
