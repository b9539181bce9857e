//! The decorators that map a child's result.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// Swaps the success and failure of `A`.
pub type Invert<A> = Map<false, true, A>;

/// Succeeds however `A` finishes.
pub type ForceSuccess<A> = Map<true, true, A>;

/// Fails however `A` finishes.
pub type ForceFailure<A> = Map<false, false, A>;

/// The constants say whether the node succeeds after the child's success, and after its failure.
pub struct Map<const AFTER_SUCCESS: bool, const AFTER_FAILURE: bool, A>(PhantomData<A>);

impl<const S: bool, const F: bool, A: Node> Node for Map<S, F, A> {
    type Run = A::Run;
    const SHAPE: Shape = Shape::around(&A::SHAPE);
}

impl<G: Game, L, const S: bool, const F: bool, A: Tick<G, L>> Tick<G, L> for Map<S, F, A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let outcome = match A::tick(run, at.inside(&Self::SHAPE), cx, old) {
            Outcome::Success => Outcome::finished(S),
            Outcome::Failure => Outcome::finished(F),
            running => running,
        };
        answer!(R, cx, at, outcome)
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        let child = A::forecast(at.inside(&Self::SHAPE), cx, watch, live);
        Forecast::finished(S).when(child.succeeds).or(Forecast::finished(F).when(child.fails))
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        A::watch(run, at.inside(&Self::SHAPE), cx, watch);
    }
}
