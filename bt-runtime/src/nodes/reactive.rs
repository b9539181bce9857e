//! `ReactiveSequence` and `ReactiveSelector`. More than two children nest to the right.

use core::marker::PhantomData;

use bt_macros::inlined;

use super::sequence::Chain;
use crate::node::{Either, Later, Node, Outcome, Place, Replaced, Running, Shape, Status, Tick, lift};
use crate::trace::Finding;
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// Begins at the first child on every tick, and stops at the first that doesn't succeed.
pub type ReactiveSequence<A, B> = Reactive<true, A, B>;

/// Begins at the first child on every tick, and stops at the first that doesn't fail.
pub type ReactiveSelector<A, B> = Reactive<false, A, B>;

pub struct Reactive<const ON_SUCCESS: bool, A, B>(PhantomData<(A, B)>);

impl<const ON_SUCCESS: bool, A: Node, B: Node> Node for Reactive<ON_SUCCESS, A, B> {
    type Run = Either<A::Run, B::Run>;
    const SHAPE: Shape = Shape::pair(&A::SHAPE, &B::SHAPE);
}

impl<G: Game, L, const ON_SUCCESS: bool, A: Tick<G, L>, B: Tick<G, L>> Tick<G, L> for Reactive<ON_SUCCESS, A, B> {
    #[inlined(unless = Self::SHAPE.is_called())]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (first, second) = Either::split(run);
        let mut later = Later { run: second, outer: old };
        // Most ticks find that an earlier child would only pass, which one predictable branch can tell.
        let passes = const { !R::TRACED && !R::IN_LARGE_TREE }
            && first.is_none()
            && A::forecast(at, cx, &mut Watch::for_this_tick(), false).is(ON_SUCCESS);
        if !passes {
            let free = if A::FORCED { 0 } else { second.locked_until(cx) };
            if free > cx.now() {
                cx.note(R::TRACED, at, Finding::Skipped { until: free });
            } else {
                let outcome = A::tick(first, at, cx, &mut later);
                if outcome.status() != Status::finished(ON_SUCCESS) {
                    later.run.halt(cx);
                    return lift!(outcome, run => Either::First(run));
                }
            }
        }
        lift!(B::tick(later.run, at.after(&A::SHAPE), cx, later.outer), run => Either::Second(run))
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        // The two differ only once a child runs.
        Chain::<ON_SUCCESS, A, B>::forecast(at, cx, watch, live)
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        match run {
            Either::First(run) => A::watch(run, at, cx, watch),
            Either::Second(run) => {
                if !A::forecast(at, cx, watch, true).is(ON_SUCCESS) {
                    watch.wake_at(if A::FORCED || !watch.looks_ahead { 0 } else { run.locked_until(cx) });
                }
                B::watch(run, at.after(&A::SHAPE), cx, watch);
            }
        }
    }
}
