//! A step with an `if`.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Tick, answer};
use crate::trace::Finding;
use crate::watch::Watch;
use crate::{Condition, Context, Game};

/// Succeeds in place of `A` unless `C` holds when it is reached. In a trace the two are one node.
pub struct OnlyIf<C, A>(PhantomData<(C, A)>);

impl<C: 'static, A: Node> Node for OnlyIf<C, A> {
    type Run = A::Run;
    const SHAPE: Shape = A::SHAPE;
}

impl<G: Game, L, C: Condition<G, L> + 'static, A: Tick<G, L>> Tick<G, L> for OnlyIf<C, A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        if run.is_none() && !C::holds(cx) {
            cx.note(R::TRACED, at, Finding::Omitted);
            return answer!(R, cx, at, Outcome::Success);
        }
        A::tick(run, at, cx, old)
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        A::watch(run, at, cx, watch);
    }
}
