//! The `Timeout` node.

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::math::deadline;

use crate::node::{Node, Outcome, Place, Replaced, Running, Shape, Tick, answer, lift};
use crate::trace::Finding;
use crate::watch::{Forecast, Watch};
use crate::{Context, Game, Number};

/// Halts `A` and fails once `N` ticks have passed and `A` isn't locked.
pub struct Timeout<N, A>(PhantomData<(N, A)>);

impl<N: 'static, A: Node> Node for Timeout<N, A> {
    /// The tick on which time is up, and the child.
    type Run = (u32, A::Run);
    const SHAPE: Shape = Shape::around(&A::SHAPE);
}

impl<G: Game, L, N: Number<G, L> + 'static, A: Tick<G, L>> Tick<G, L> for Timeout<N, A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (end, child) = match run {
            Some((end, child)) => (end, Some(child)),
            None => (deadline(cx.now(), N::value(cx)), None),
        };
        if cx.now() >= end {
            let free = child.locked_until(cx);
            if free <= cx.now() {
                child.halt(cx);
                return answer!(R, cx, at, Outcome::Failure);
            }
            cx.note(R::TRACED, at, Finding::Locked { until: free });
        }
        answer!(R, cx, at, lift!(A::tick(child, at.inside(&Self::SHAPE), cx, old), child => (end, child)))
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        if N::VARIES {
            return Forecast::UNKNOWN;
        }
        if N::value(cx) > 0 { A::forecast(at.inside(&Self::SHAPE), cx, watch, live) } else { Forecast::finished(false) }
    }

    #[inlined]
    fn watch((end, child): Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        watch.wake_at(end.max(child.locked_until(cx)));
        A::watch(child, at.inside(&Self::SHAPE), cx, watch);
    }
}
