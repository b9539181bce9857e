//! Reaching each row of a table, or the running one, with no loop or look-up left at run time.

use super::ballot::Ballot;
use super::row::{Pattern, Row, Rules};
use crate::node::{Both, Children, Either, One, Place, Tick};
use crate::watch::{Watch, watched};
use crate::{Context, Game};

pub trait Rows<G: Game, L>: Children<G, L> {
    /// [`Row::stand`] for each row. `first` is the index of the first.
    fn stand(first: usize, ballot: &mut Ballot, at: Place, cx: &mut Context<'_, G, L>, traced: bool);

    fn watch_rows(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()>;

    fn forget(at: Place, cx: &mut Context<'_, G, L>);

    fn place(run: Self::Run, at: Place) -> Place;

    fn priority(run: Self::Run) -> i32;

    /// The running row's `cancel_to`, if its `cancel_when` holds.
    fn gives_up(run: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>>;

    /// `Some` if the running row doesn't give up.
    fn watch_giving_up(run: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()>;
}

impl<G: Game, L, P: Rules<G, L>, S: Tick<G, L>> Rows<G, L> for One<Pattern<P, S>> {
    #[inline]
    fn stand(first: usize, ballot: &mut Ballot, at: Place, cx: &mut Context<'_, G, L>, traced: bool) {
        Row::<P>::stand(first, ballot, at, cx, traced);
    }

    #[inline]
    fn watch_rows(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()> {
        Row::<P>::watch(ballot, at, cx, watch)
    }

    #[inline]
    fn forget(at: Place, cx: &mut Context<'_, G, L>) {
        Row::<P>::forget(at, cx);
    }

    #[inline]
    fn place(_: Self::Run, at: Place) -> Place {
        at
    }

    #[inline]
    fn priority(_: Self::Run) -> i32 {
        P::priority()
    }

    #[inline]
    fn gives_up(_: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>> {
        P::cancel_when(cx).then_some(P::CANCEL_TO)
    }

    #[inline]
    fn watch_giving_up(_: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()> {
        (!watched!(watch, P::CANCEL_WHEN, P::cancel_when(cx))).then_some(())
    }
}

impl<G: Game, L, A: Rows<G, L>, B: Rows<G, L>> Rows<G, L> for Both<A, B> {
    #[inline]
    fn stand(first: usize, ballot: &mut Ballot, at: Place, cx: &mut Context<'_, G, L>, traced: bool) {
        A::stand(first, ballot, at, cx, traced);
        B::stand(first + A::COUNT, ballot, at.after(&A::SHAPE), cx, traced);
    }

    #[inline]
    fn watch_rows(ballot: Ballot, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()> {
        A::watch_rows(ballot, at, cx, watch)?;
        B::watch_rows(ballot, at.after(&A::SHAPE), cx, watch)
    }

    #[inline]
    fn forget(at: Place, cx: &mut Context<'_, G, L>) {
        A::forget(at, cx);
        B::forget(at.after(&A::SHAPE), cx);
    }

    #[inline]
    fn place(run: Self::Run, at: Place) -> Place {
        match run {
            Either::First(run) => A::place(run, at),
            Either::Second(run) => B::place(run, at.after(&A::SHAPE)),
        }
    }

    #[inline]
    fn priority(run: Self::Run) -> i32 {
        match run {
            Either::First(run) => A::priority(run),
            Either::Second(run) => B::priority(run),
        }
    }

    #[inline]
    fn gives_up(run: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>> {
        match run {
            Either::First(run) => A::gives_up(run, cx),
            Either::Second(run) => B::gives_up(run, cx),
        }
    }

    #[inline]
    fn watch_giving_up(run: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<()> {
        match run {
            Either::First(run) => A::watch_giving_up(run, cx, watch),
            Either::Second(run) => B::watch_giving_up(run, cx, watch),
        }
    }
}
