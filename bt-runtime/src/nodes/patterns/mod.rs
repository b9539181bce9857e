//! Pattern tables: choosing a row, and interrupting the one that runs.

#![allow(missing_docs)]

mod choice;
mod pattern;
mod row;
mod rows;
mod rules;
mod step;

use core::marker::PhantomData;

use bt_macros::inlined;

use self::choice::Choice;
pub use self::pattern::Pattern;
use self::rows::Rows;
pub use self::rules::{Interrupt, Layout, Rules, Timer};
pub use self::step::OnlyIf;
use crate::node::{List, Node, Outcome, Place, Replaced, Running, Shape, Status, Tick, Turn};
use crate::trace::Finding;
use crate::watch::{Forecast, Watch};
use crate::{Context, Game};

/// A table whose rows are the list `C` of [`Pattern`]s.
pub struct Patterns<C>(PhantomData<C>);

impl<C: List> Node for Patterns<C> {
    type Run = C::Run;
    const SHAPE: Shape = C::SHAPE;
}

impl<G: Game, L, C: Rows<G, L>> Tick<G, L> for Patterns<C> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let is_root = at.parent().node == Place::ROOT.node;
        let mut turn = match run {
            Some(current) => Self::review(current, at, cx, R::TRACED),
            None => {
                C::forget(false, at, cx);
                None
            }
        };
        loop {
            let Some(next) = turn.take().or_else(|| Self::choose(at, cx, R::TRACED)) else { return Outcome::Failure };
            let starts = matches!(next, Turn::Start(_));
            if starts {
                C::forget(true, at, cx);
            }
            let outcome = C::tick(next, at, cx, old);
            // The root leaves no empty frame between two patterns.
            if starts || !is_root || outcome.status() == Status::Running {
                return outcome;
            }
        }
    }

    #[inlined]
    fn forecast(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        Forecast { succeeds: false, fails: C::are_passed_over(Choice::new(), at, cx, watch, live) }
    }

    #[inlined]
    fn watch(current: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        let free = if watch.looks_ahead { current.locked_until(cx) } else { 0 };
        C::are_passed_over(Choice::interrupt(C::priority(current), free), at, cx, watch, true);
        let continues = C::continues(current, cx, watch);
        watch.wake_at_if(!continues, free);
        C::watch(current, at, cx, watch);
    }
}

impl<C: List> Patterns<C> {
    /// Lets the running pattern go on, or halts it and says what starts instead. `None` leaves that to a choice.
    #[inlined]
    fn review<G: Game, L>(current: C::Run, at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> Option<Turn<C::Run>>
    where
        C: Rows<G, L>,
    {
        let free = current.locked_until(cx);
        if free > cx.now() {
            cx.note(traced, at.parent(), Finding::Locked { until: free });
        }
        let mut choice = Choice::interrupt(C::priority(current), free);
        C::consider(0, &mut choice, at, cx, traced);
        let (next, finding) = if let Some(winner) = choice.winner() {
            (Some(winner), Finding::Interrupted)
        } else if free <= cx.now()
            && let Some(cancel_to) = C::gives_up(current, cx)
        {
            (cancel_to, Finding::GaveUp)
        } else {
            return Some(Turn::Resume(current));
        };
        if traced {
            cx.note(true, C::place(current, at), finding);
        }
        current.halt(cx);
        next.map(Turn::Start)
    }

    #[inlined]
    fn choose<G: Game, L>(at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> Option<Turn<C::Run>>
    where
        C: Rows<G, L>,
    {
        let mut choice = Choice::new();
        C::consider(0, &mut choice, at, cx, traced);
        choice.winner().map(Turn::Start)
    }
}
