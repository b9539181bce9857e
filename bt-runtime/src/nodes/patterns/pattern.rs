//! A row of a pattern table as a node, which runs its steps.

use core::marker::PhantomData;

use bt_macros::inlined;

use super::row::Row;
use super::rules::{Layout, Rules};
use crate::node::{Node, Outcome, Place, Replaced, Shape, Since, Tick, answer, lift};
use crate::trace::Finding;
use crate::watch::Watch;
use crate::{Context, Game};

/// A row with the rules `P` and the steps `S`.
pub struct Pattern<P, S>(PhantomData<(P, S)>);

impl<P: Layout, S: Node> Node for Pattern<P, S> {
    type Run = (Since<Row<P>>, S::Run);
    const SHAPE: Shape = Shape::around(&S::SHAPE)
        .with_timers(Row::<P>::DELAY_END, Row::<P>::GROUP, P::FIRST_DELAY)
        .with_memory(Row::<P>::IS_BUFFERED as u32);
}

impl<G: Game, L, P: Rules<G, L>, S: Tick<G, L>> Tick<G, L> for Pattern<P, S> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (since, step) = match run {
            Some((since, step)) => (since, Some(step)),
            None => {
                cx.note(R::TRACED, at, Finding::Started);
                (Row::start(at, cx), None)
            }
        };
        answer!(R, cx, at, lift!(S::tick(step, at.inside(&Self::SHAPE), cx, old), step => (since, step)))
    }

    #[inlined]
    fn watch((_, step): Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        S::watch(step, at.inside(&Self::SHAPE), cx, watch);
    }
}
