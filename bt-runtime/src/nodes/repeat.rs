//! `Repeat` and `Retry`.

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::math::count;
use bt_rules::random::nested_round;

use crate::node::{Node, Outcome, Place, Replaced, Shape, Status, Tick, answer, lift};
use crate::watch::{Forecast, Watch};
use crate::{Context, Game, Number};

/// Runs `A` up to `N` times while it succeeds, each next round in the same tick.
pub type Repeat<N, A> = Counted<true, N, A>;

/// Runs `A` up to `N` times while it fails, each next round in the same tick.
pub type Retry<N, A> = Counted<false, N, A>;

/// Runs `A` until it fails. A round that ends on the tick it began leaves the next to the following tick.
pub type RepeatForever<A> = Endless<true, A>;

/// Runs `A` until it succeeds. A round that ends on the tick it began leaves the next to the following tick.
pub type RetryForever<A> = Endless<false, A>;

pub struct Counted<const ON_SUCCESS: bool, N, A>(PhantomData<(N, A)>);

impl<const ON_SUCCESS: bool, N: 'static, A: Node> Node for Counted<ON_SUCCESS, N, A> {
    /// The round, and the child.
    type Run = (u32, A::Run);
    const SHAPE: Shape = Shape::around(&A::SHAPE);
}

impl<G: Game, L, const ON_SUCCESS: bool, N: Number<G, L> + 'static, A: Tick<G, L>> Tick<G, L>
    for Counted<ON_SUCCESS, N, A>
{
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (mut round, mut child) = run.map_or((0, None), |(round, child)| (round, Some(child)));
        while child.is_some() || round < count(N::value(cx)) {
            let outcome = play_round::<G, L, A, R>(round, child.take(), at.inside(&Self::SHAPE), cx, old);
            if outcome.status() != Status::finished(ON_SUCCESS) {
                return answer!(R, cx, at, lift!(outcome, child => (round, child)));
            }
            round = round.saturating_add(1);
        }
        answer!(R, cx, at, Outcome::finished(ON_SUCCESS))
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        // A round that changes nothing is followed by more of the same.
        if N::value(cx) > 0 {
            A::forecast(at.inside(&Self::SHAPE), cx, watch, live)
        } else {
            Forecast::finished(ON_SUCCESS)
        }
    }

    #[inlined]
    fn watch((_, child): Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        A::watch(child, at.inside(&Self::SHAPE), cx, watch);
    }
}

pub struct Endless<const ON_SUCCESS: bool, A>(PhantomData<A>);

impl<const ON_SUCCESS: bool, A: Node> Node for Endless<ON_SUCCESS, A> {
    /// `None` between rounds.
    type Run = Option<A::Run>;
    const SHAPE: Shape = Shape::around(&A::SHAPE);
}

impl<G: Game, L, const ON_SUCCESS: bool, A: Tick<G, L>> Tick<G, L> for Endless<ON_SUCCESS, A> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let mut child = run.flatten();
        let outcome = loop {
            let begins = child.is_none();
            let outcome = play_round::<G, L, A, R>(begins.into(), child.take(), at.inside(&Self::SHAPE), cx, old);
            if outcome.status() != Status::finished(ON_SUCCESS) {
                break lift!(outcome, child => Some(child));
            }
            if begins {
                break Outcome::Running(None);
            }
        };
        answer!(R, cx, at, outcome)
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        Forecast::finished(!ON_SUCCESS).when(A::forecast(at.inside(&Self::SHAPE), cx, watch, live).is(!ON_SUCCESS))
    }

    #[inlined]
    fn watch(run: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        let inside = at.inside(&Self::SHAPE);
        match run {
            Some(child) => A::watch(child, inside, cx, watch),
            None if A::forecast(inside, cx, watch, true).is(ON_SUCCESS) => {}
            None => watch.stay_awake(),
        }
    }
}

/// Ticks the child so that its draws differ from those of the other rounds.
#[inlined]
fn play_round<G: Game, L, A: Tick<G, L>, R: Replaced<G, L>>(
    round: u32,
    run: Option<A::Run>,
    at: Place,
    cx: &mut Context<'_, G, L>,
    old: &mut R,
) -> Outcome<A::Run> {
    let outer = cx.round;
    cx.round = nested_round(outer, round);
    let outcome = A::tick(run, at, cx, old);
    cx.round = outer;
    outcome
}
