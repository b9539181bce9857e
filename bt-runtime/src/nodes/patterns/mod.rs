//! Pattern tables: choosing a row, and interrupting the one that runs.

#![allow(missing_docs)]

mod ballot;
mod row;
mod rows;

use core::marker::PhantomData;

use self::ballot::Ballot;
pub use self::row::{Interrupt, Layout, Pattern, Rules, Timer};
use self::rows::Rows;
use crate::node::{List, Node, Outcome, Place, Replaced, Running, Shape, Status, Tick, Turn};
use crate::trace::Finding;
use crate::watch::Watch;
use crate::{Context, Game};

/// A table whose rows are the list `C` of [`Pattern`]s.
pub struct Patterns<C>(PhantomData<C>);

impl<C: List> Node for Patterns<C> {
    type Run = C::Run;
    const SHAPE: Shape = C::SHAPE;
}

impl<G: Game, L, C: Rows<G, L>> Tick<G, L> for Patterns<C> {
    #[inline]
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
                C::forget(at, cx);
                None
            }
        };
        loop {
            let Some(next) = turn.take().or_else(|| Self::choose(at, cx, R::TRACED)) else { return Outcome::Failure };
            let starts = matches!(next, Turn::Start(_));
            if starts {
                C::forget(at, cx);
            }
            let outcome = C::tick(next, at, cx, old);
            // The root leaves no empty frame between two patterns.
            if starts || !is_root || outcome.status() == Status::Running {
                return outcome;
            }
        }
    }

    #[inline]
    fn watch(run: Option<Self::Run>, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) -> Option<Status> {
        let Some(current) = run else {
            return C::watch_rows(Ballot::choice(), at, cx, watch).and(Some(Status::Failure));
        };
        let free = current.locked_until(cx);
        C::watch_rows(Ballot::interrupt(C::priority(current), free), at, cx, watch)?;
        let mut trial = *watch;
        let stays = C::watch_giving_up(current, cx, &mut trial).is_some();
        watch.behind_lock(trial, stays, free);
        C::watch(Turn::Resume(current), at, cx, watch)
    }
}

impl<C: List> Patterns<C> {
    /// Lets the running pattern go on, or halts it and says what starts instead. `None` leaves that to a choice.
    #[inline]
    fn review<G: Game, L>(current: C::Run, at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> Option<Turn<C::Run>>
    where
        C: Rows<G, L>,
    {
        let free = current.locked_until(cx);
        if free > cx.now() {
            cx.note(traced, at.parent(), Finding::Locked { until: free });
        }
        let mut ballot = Ballot::interrupt(C::priority(current), free);
        C::stand(0, &mut ballot, at, cx, traced);
        let (next, finding) = if let Some(winner) = ballot.winner() {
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

    #[inline]
    fn choose<G: Game, L>(at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> Option<Turn<C::Run>>
    where
        C: Rows<G, L>,
    {
        let mut ballot = Ballot::choice();
        C::stand(0, &mut ballot, at, cx, traced);
        ballot.winner().map(Turn::Start)
    }
}
