//! The `Dynamic` node.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Either, Node, Outcome, Place, Replaced, Running, Shape, Tick, lift};
use crate::trace::Finding;
use crate::watch::{Forecast, Watch, track};
use crate::{Condition, Context, Game};

/// Runs `B` while `C` holds and `A` while it doesn't, switching only when the running one isn't locked.
pub struct Dynamic<C, A, B>(PhantomData<(C, A, B)>);

impl<C: 'static, A: Node, B: Node> Node for Dynamic<C, A, B> {
    type Run = Either<A::Run, B::Run>;
    const SHAPE: Shape = Shape::pair(&A::SHAPE, &B::SHAPE);
}

impl<G: Game, L, C: Condition<G, L> + 'static, A: Tick<G, L>, B: Tick<G, L>> Tick<G, L> for Dynamic<C, A, B> {
    #[inlined(unless = Self::SHAPE.is_called())]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (primary, alternative) = Either::split(run);
        let free = run.locked_until(cx);
        let picks_alternative = if free > cx.now() {
            cx.note(R::TRACED, at.parent(), Finding::Locked { until: free });
            alternative.is_some()
        } else {
            let holds = C::holds(cx);
            cx.note(R::TRACED, at.parent(), Finding::Picked(holds));
            holds
        };
        if picks_alternative {
            primary.halt(cx);
            lift!(B::tick(alternative, at.after(&A::SHAPE), cx, old), run => Either::Second(run))
        } else {
            alternative.halt(cx);
            lift!(A::tick(primary, at, cx, old), run => Either::First(run))
        }
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        let picks = track!(watch, live, C::TRACKING, C::holds(cx), C::guard(cx));
        let primary = A::forecast(at, cx, watch, live & picks.fails);
        let alternative = B::forecast(at.after(&A::SHAPE), cx, watch, live & picks.succeeds);
        primary.when(picks.fails).or(alternative.when(picks.succeeds))
    }

    #[inlined(unless = Self::SHAPE.is_called())]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        if !track!(watch, true, C::TRACKING, C::holds(cx), C::guard(cx)).is(matches!(run, Either::Second(_))) {
            watch.wake_at(run.locked_until(cx));
        }
        match run {
            Either::First(run) => A::watch(run, at, cx, watch),
            Either::Second(run) => B::watch(run, at.after(&A::SHAPE), cx, watch),
        }
    }
}
