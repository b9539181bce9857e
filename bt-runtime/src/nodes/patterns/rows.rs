//! Reaching each row of a table, or the running one, with no loop or look-up left at run time.

use bt_macros::fused;

use super::ballot::Ballot;
use super::row::{Pattern, Row, Rules};
use crate::node::{Both, Children, Either, One, Place, Tick};
use crate::watch::{Watch, sense};
use crate::{Context, Game};

pub trait Rows<G: Game, L>: Children<G, L> {
    /// [`Row::stand`] for each row. `first` is the index of the first.
    fn stand(first: usize, ballot: &mut Ballot, at: Place, cx: &mut Context<'_, G, L>, traced: bool);

    /// [`Row::stays_out`] for each row.
    fn stay_out(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool;

    fn forget(starts: bool, at: Place, cx: &mut Context<'_, G, L>);

    fn place(run: Self::Run, at: Place) -> Place;

    /// Calls `then` with the running row's priority. Inlined, it is compiled for each row, with a constant.
    fn with_priority<T>(run: Self::Run, then: impl FnOnce(i32) -> T) -> T;

    /// The running row's `cancel_to`, if its `cancel_when` holds.
    fn gives_up(run: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>>;

    /// Whether the running row surely doesn't give up.
    fn keeps_on(run: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> bool;
}

impl<G: Game, L, P: Rules<G, L>, S: Tick<G, L>> Rows<G, L> for One<Pattern<P, S>> {
    #[fused]
    fn stand(first: usize, ballot: &mut Ballot, at: Place, cx: &mut Context<'_, G, L>, traced: bool) {
        Row::<P>::stand(first, ballot, at, cx, traced);
    }

    #[fused]
    fn stay_out(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool {
        Row::<P>::stays_out(ballot, at, cx, watch, live)
    }

    #[fused]
    fn forget(starts: bool, at: Place, cx: &mut Context<'_, G, L>) {
        Row::<P>::forget(starts, at, cx);
    }

    #[fused]
    fn place(_: Self::Run, at: Place) -> Place {
        at
    }

    #[fused]
    fn with_priority<T>(_: Self::Run, then: impl FnOnce(i32) -> T) -> T {
        then(P::priority())
    }

    #[fused]
    fn gives_up(_: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>> {
        P::cancel_when(cx).then_some(P::CANCEL_TO)
    }

    #[fused]
    fn keeps_on(_: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> bool {
        sense!(watch, true, P::CANCEL_WHEN, P::cancel_when(cx)).fails
    }
}

impl<G: Game, L, A: Rows<G, L>, B: Rows<G, L>> Rows<G, L> for Both<A, B> {
    #[fused]
    fn stand(first: usize, ballot: &mut Ballot, at: Place, cx: &mut Context<'_, G, L>, traced: bool) {
        A::stand(first, ballot, at, cx, traced);
        B::stand(first + A::COUNT, ballot, at.after(&A::SHAPE), cx, traced);
    }

    #[fused]
    fn stay_out(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool {
        A::stay_out(ballot, at, cx, watch, live) & B::stay_out(ballot, at.after(&A::SHAPE), cx, watch, live)
    }

    #[fused]
    fn forget(starts: bool, at: Place, cx: &mut Context<'_, G, L>) {
        A::forget(starts, at, cx);
        B::forget(starts, at.after(&A::SHAPE), cx);
    }

    #[fused]
    fn place(run: Self::Run, at: Place) -> Place {
        match run {
            Either::First(run) => A::place(run, at),
            Either::Second(run) => B::place(run, at.after(&A::SHAPE)),
        }
    }

    #[fused]
    fn with_priority<T>(run: Self::Run, then: impl FnOnce(i32) -> T) -> T {
        match run {
            Either::First(run) => A::with_priority(run, then),
            Either::Second(run) => B::with_priority(run, then),
        }
    }

    #[fused]
    fn gives_up(run: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>> {
        match run {
            Either::First(run) => A::gives_up(run, cx),
            Either::Second(run) => B::gives_up(run, cx),
        }
    }

    #[fused]
    fn keeps_on(run: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> bool {
        match run {
            Either::First(run) => A::keeps_on(run, cx, watch),
            Either::Second(run) => B::keeps_on(run, cx, watch),
        }
    }
}
