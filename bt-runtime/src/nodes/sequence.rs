//! `Sequence` and `Selector`. More than two children nest: `Sequence<A, Sequence<B, C>>`.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Either, Node, Outcome, Place, Replaced, Shape, Status, Tick, lift};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// Resumes at the running child, and moves on while children succeed.
pub type Sequence<A, B> = Chain<true, A, B>;

/// Resumes at the running child, and moves on while children fail.
pub type Selector<A, B> = Chain<false, A, B>;

pub struct Chain<const ON_SUCCESS: bool, A, B>(PhantomData<(A, B)>);

impl<const ON_SUCCESS: bool, A: Node, B: Node> Node for Chain<ON_SUCCESS, A, B> {
    type Run = Either<A::Run, B::Run>;
    const SHAPE: Shape = Shape::pair(&A::SHAPE, &B::SHAPE);
}

impl<G: Game, L, const ON_SUCCESS: bool, A: Tick<G, L>, B: Tick<G, L>> Tick<G, L> for Chain<ON_SUCCESS, A, B> {
    #[inlined(unless = Self::SHAPE.is_called())]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (first, second) = Either::split(run);
        if second.is_none() {
            let outcome = A::tick(first, at, cx, old);
            if outcome.status() != Status::finished(ON_SUCCESS) {
                return lift!(outcome, run => Either::First(run));
            }
        }
        lift!(B::tick(second, at.after(&A::SHAPE), cx, old), run => Either::Second(run))
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        let first = A::forecast(at, cx, watch, live);
        let moves_on = first.is(ON_SUCCESS);
        // A sequence begins with a condition that mostly fails, so this branch is predictable, and spares the rest.
        if ON_SUCCESS && !moves_on {
            return first;
        }
        let second = B::forecast(at.after(&A::SHAPE), cx, watch, live & moves_on);
        Forecast::finished(!ON_SUCCESS).when(first.is(!ON_SUCCESS)).or(second.when(moves_on))
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        match run {
            Either::First(run) => A::watch(run, at, cx, watch),
            Either::Second(run) => B::watch(run, at.after(&A::SHAPE), cx, watch),
        }
    }
}
