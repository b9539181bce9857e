//! The `Dynamic` node.

use core::marker::PhantomData;

use crate::node::{Either, Node, Outcome, Place, Replaced, Running, Shape, Status, Tick, lift};
use crate::trace::Finding;
use crate::watch::{Watch, watched};
use crate::{Condition, Context, Game};

/// Runs `B` while `C` holds and `A` while it doesn't, switching only when the running one isn't locked.
pub struct Dynamic<C, A, B>(PhantomData<(C, A, B)>);

impl<C: 'static, A: Node, B: Node> Node for Dynamic<C, A, B> {
    type Run = Either<A::Run, B::Run>;
    const SHAPE: Shape = Shape::pair(&A::SHAPE, &B::SHAPE);
}

impl<G: Game, L, C: Condition<G, L> + 'static, A: Tick<G, L>, B: Tick<G, L>> Tick<G, L> for Dynamic<C, A, B> {
    #[inline]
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
            C::holds(cx)
        };
        if picks_alternative {
            primary.halt(cx);
            lift!(B::tick(alternative, at.after(&A::SHAPE), cx, old), run => Either::Second(run))
        } else {
            alternative.halt(cx);
            lift!(A::tick(primary, at, cx, old), run => Either::First(run))
        }
    }

    #[inline]
    fn watch(run: Option<Self::Run>, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<Status> {
        let (primary, alternative) = Either::split(run);
        let picks_alternative = if run.is_none() {
            watched!(watch, C::SENSE, C::holds(cx))
        } else {
            let mut trial = *watch;
            let stays =
                trial.can_see(C::SENSE).is_some() && trial.expect(C::SENSE, C::holds(cx)) == alternative.is_some();
            watch.behind_lock(trial, stays, run.locked_until(cx));
            alternative.is_some()
        };
        if picks_alternative {
            B::watch(alternative, at.after(&A::SHAPE), cx, watch)
        } else {
            A::watch(primary, at, cx, watch)
        }
    }
}
