//! The `Cooldown` node.

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::math::deadline;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Status, Tick, answer};
use crate::trace::{Finding, Obstacle};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game, Number};

/// Fails for `N` ticks after a tick on which it entered `A` and `A` didn't fail.
pub struct Cooldown<N, A>(PhantomData<(N, A)>);

/// The word that holds the tick on which the cooldown ends.
const END: u32 = 0;

impl<N: 'static, A: Node> Node for Cooldown<N, A> {
    type Run = A::Run;
    const SHAPE: Shape = Shape::around(&A::SHAPE).with_timers(1, None, None);
}

impl<G: Game, L, N: Number<G, L> + 'static, A: Tick<G, L>> Tick<G, L> for Cooldown<N, A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        if run.is_none() && cx.now() < cx.memory(at, END) {
            cx.note(R::TRACED, at, Finding::Blocked(Obstacle::Cooldown { until: cx.memory(at, END) }));
            return answer!(R, cx, at, Outcome::Failure);
        }
        let outcome = A::tick(run, at.inside(&Self::SHAPE), cx, old);
        if run.is_none() && outcome.status() != Status::Failure {
            cx.remember(at, END, deadline(cx.now(), N::value(cx)));
        }
        answer!(R, cx, at, outcome)
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        let cooling = cx.now() < cx.memory(at, END);
        watch.wake_later_if(live & cooling, cx.memory(at, END));
        let child = A::forecast(at.inside(&Self::SHAPE), cx, watch, live & !cooling);
        // A success would start the cooldown, which is a change.
        Forecast { succeeds: false, fails: cooling | child.fails }
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        A::watch(run, at.inside(&Self::SHAPE), cx, watch);
    }
}
