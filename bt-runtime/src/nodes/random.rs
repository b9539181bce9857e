//! `RandomSelector` and `RandomSequence`.

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::random::Lottery;

use crate::node::{Children, List, Node, Outcome, Place, Replaced, Shape, Status, Tick, Turn, lift};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game, Weights};

/// A selector that tries the children `C` in an order drawn by the weights `W`.
pub type RandomSelector<W, C> = Shuffled<false, W, C>;

/// A sequence that runs the children `C` in a random order.
pub type RandomSequence<C> = Shuffled<true, (), C>;

pub struct Shuffled<const ON_SUCCESS: bool, W, C>(PhantomData<(W, C)>);

impl<const ON_SUCCESS: bool, W: 'static, C: List> Node for Shuffled<ON_SUCCESS, W, C> {
    /// A bit for each child that has been tried, and the running one.
    type Run = (u64, C::Run);
    const SHAPE: Shape = C::SHAPE;
}

impl<G: Game, L, const ON_SUCCESS: bool, W: Weights<G, L> + 'static, C: Children<G, L>> Tick<G, L>
    for Shuffled<ON_SUCCESS, W, C>
{
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (mut tried, mut running) = run.map_or((0, None), |(tried, child)| (tried, Some(child)));
        loop {
            let turn = if let Some(child) = running.take() {
                Turn::Resume(child)
            } else {
                let mut lottery = Lottery::default();
                for child in (0..C::COUNT).filter(|child| tried >> child & 1 == 0) {
                    let weight = W::weight(child, cx);
                    if weight > 0.0 {
                        lottery.offer(child, weight, || cx.draw(at.node).fork(tried));
                    }
                }
                let Some(child) = lottery.winner else { return Outcome::finished(ON_SUCCESS) };
                tried |= 1 << child;
                Turn::Start(child)
            };
            let outcome = C::tick(turn, at, cx, old);
            if outcome.status() != Status::finished(ON_SUCCESS) {
                return lift!(outcome, child => (tried, child));
            }
        }
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        // Where every child fails, the order doesn't matter.
        Forecast { succeeds: false, fails: C::all_fail(at, cx, watch, live) }
    }

    #[inlined]
    fn watch((_, child): Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        C::watch(child, at, cx, watch);
    }
}
