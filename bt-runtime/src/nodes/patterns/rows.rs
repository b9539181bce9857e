//! Reaching each row of a table, or the running one, with no loop or look-up left at run time.

use bt_macros::inlined;

use super::choice::Choice;
use super::pattern::Pattern;
use super::row::Row;
use super::rules::Rules;
use crate::node::{Both, Children, Either, One, Place, Tick};
use crate::watch::{Watch, track};
use crate::{Context, Game};

pub trait Rows<G: Game, L>: Children<G, L> {
    /// [`Row::consider`] for each row. `first` is the index of the first.
    fn consider(first: usize, choice: &mut Choice, at: Place, cx: &mut Context<'_, G, L>, traced: bool);

    /// [`Row::is_passed_over`] for each row.
    fn are_passed_over(choice: Choice, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool;

    fn forget(starts: bool, at: Place, cx: &mut Context<'_, G, L>);

    fn place(run: Self::Run, at: Place) -> Place;

    /// That of the running row.
    fn priority(run: Self::Run) -> i32;

    /// The running row's `cancel_to`, if its `cancel_when` holds.
    fn gives_up(run: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>>;

    /// Whether the running row surely doesn't give up.
    fn continues(run: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> bool;
}

impl<G: Game, L, P: Rules<G, L>, S: Tick<G, L>> Rows<G, L> for One<Pattern<P, S>> {
    #[inlined]
    fn consider(first: usize, choice: &mut Choice, at: Place, cx: &mut Context<'_, G, L>, traced: bool) {
        Row::<P>::consider(first, choice, at, cx, traced);
    }

    #[inlined]
    fn are_passed_over(choice: Choice, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool {
        Row::<P>::is_passed_over(choice, at, cx, watch, live)
    }

    #[inlined]
    fn forget(starts: bool, at: Place, cx: &mut Context<'_, G, L>) {
        Row::<P>::forget(starts, at, cx);
    }

    #[inlined]
    fn place(_: Self::Run, at: Place) -> Place {
        at
    }

    #[inlined]
    fn priority(_: Self::Run) -> i32 {
        P::priority()
    }

    #[inlined]
    fn gives_up(_: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>> {
        P::cancel_when(cx).then_some(P::CANCEL_TO)
    }

    #[inlined]
    fn continues(_: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> bool {
        track!(watch, true, P::CANCEL_WHEN, P::cancel_when(cx)).fails
    }
}

impl<G: Game, L, A: Rows<G, L>, B: Rows<G, L>> Rows<G, L> for Both<A, B> {
    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn consider(first: usize, choice: &mut Choice, at: Place, cx: &mut Context<'_, G, L>, traced: bool) {
        A::consider(first, choice, at, cx, traced);
        B::consider(first + A::COUNT, choice, at.after(&A::SHAPE), cx, traced);
    }

    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn are_passed_over(choice: Choice, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> bool {
        A::are_passed_over(choice, at, cx, watch, live)
            & B::are_passed_over(choice, at.after(&A::SHAPE), cx, watch, live)
    }

    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn forget(starts: bool, at: Place, cx: &mut Context<'_, G, L>) {
        A::forget(starts, at, cx);
        B::forget(starts, at.after(&A::SHAPE), cx);
    }

    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn place(run: Self::Run, at: Place) -> Place {
        match run {
            Either::First(run) => A::place(run, at),
            Either::Second(run) => B::place(run, at.after(&A::SHAPE)),
        }
    }

    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn priority(run: Self::Run) -> i32 {
        match run {
            Either::First(run) => A::priority(run),
            Either::Second(run) => B::priority(run),
        }
    }

    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn gives_up(run: Self::Run, cx: &Context<'_, G, L>) -> Option<Option<usize>> {
        match run {
            Either::First(run) => A::gives_up(run, cx),
            Either::Second(run) => B::gives_up(run, cx),
        }
    }

    #[inlined(unless = <Self as crate::node::List>::SHAPE.is_called())]
    fn continues(run: Self::Run, cx: &Context<'_, G, L>, watch: &mut Watch) -> bool {
        match run {
            Either::First(run) => A::continues(run, cx, watch),
            Either::Second(run) => B::continues(run, cx, watch),
        }
    }
}
