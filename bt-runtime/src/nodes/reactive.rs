//! `ReactiveSequence` and `ReactiveSelector`. More than two children nest to the right.

use core::marker::PhantomData;

use crate::node::{Either, Later, Node, Outcome, Place, Replaced, Running, Shape, Status, Tick, lift};
use crate::trace::Finding;
use crate::watch::Watch;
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
    #[inline]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (first, second) = Either::split(run);
        let mut later = Later { run: second, outer: old };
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
        lift!(B::tick(later.run, at.after(&A::SHAPE), cx, later.outer), run => Either::Second(run))
    }

    #[inline]
    fn watch(run: Option<Self::Run>, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<Status> {
        let (first, second) = Either::split(run);
        let mut trial = *watch;
        let status = A::watch(first, at, cx, &mut trial);
        let passes = status == Some(Status::finished(ON_SUCCESS));
        if second.is_none() && !passes {
            *watch = trial;
            return status;
        }
        watch.behind_lock(trial, passes, if A::FORCED || passes { 0 } else { second.locked_until(cx) });
        B::watch(second, at.after(&A::SHAPE), cx, watch)
    }
}
