//! The border around a Rust tree inside a sheet's tree.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::{Context, Game};

/// Hides `A` from traces and from the vector path, since the generator doesn't know what is in it.
pub struct Opaque<A>(PhantomData<A>);

impl<A: Node> Node for Opaque<A> {
    type Run = A::Run;
    const SHAPE: Shape = Shape::around(&A::SHAPE).opaque();
}

impl<G: Game, L, A: Tick<G, L>> Tick<G, L> for Opaque<A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let notes = if R::TRACED { cx.out.notes.take() } else { None };
        let outcome = A::tick(run, at.inside(&Self::SHAPE), cx, old);
        if R::TRACED {
            cx.out.notes = notes;
        }
        answer!(R, cx, at, outcome)
    }
}
