//! Pattern tables: choosing a row, and interrupting the one that runs.

#![allow(missing_docs)]

mod ballot;
mod row;
mod rows;
mod step;

use core::convert::identity;
use core::marker::PhantomData;

use bt_macros::fused;

use self::ballot::Ballot;
pub use self::row::{Interrupt, Layout, Pattern, Rules, Timer};
use self::rows::Rows;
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
    #[fused]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let is_root = at.parent().node == Place::ROOT.node;
        let mut turn = match run {
            Some(current)
                if const { !R::TRACED }
                    && Self::for_row(
                        current,
                        #[inline(always)]
                        |priority| Self::is_undisturbed(current, priority, at, cx, &mut Watch::new(), false),
                    ) =>
            {
                Some(Turn::Resume(current))
            }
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

    #[fused]
    fn foresee(at: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        Forecast { succeeds: false, fails: C::stay_out(Ballot::choice(), at, cx, watch, live) }
    }

    #[fused]
    fn watch(current: Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        Self::for_row(
            current,
            #[inline(always)]
            |priority| {
                Self::is_undisturbed(current, priority, at, cx, watch, true);
                C::watch(current, at, cx, watch);
            },
        );
    }
}

/// Up to this many rows, each gets its own copy of the test for interrupts, without the rows that it outranks.
const FEW_ROWS: usize = 16;

impl<C: List> Patterns<C> {
    #[fused]
    fn for_row<G: Game, L, T>(current: C::Run, then: impl FnOnce(i32) -> T) -> T
    where
        C: Rows<G, L>,
    {
        if const { C::COUNT <= FEW_ROWS } {
            C::with_priority(current, then)
        } else {
            then(C::with_priority(current, identity))
        }
    }

    /// Whether [`review`](Self::review) would surely change nothing. If `live`, `watch` learns what could alter that.
    #[fused]
    fn is_undisturbed<G: Game, L>(
        current: C::Run,
        priority: i32,
        at: Place,
        cx: &Context<'_, G, L>,
        watch: &mut Watch,
        live: bool,
    ) -> bool
    where
        C: Rows<G, L>,
    {
        let free = current.locked_until(cx);
        let unrivalled = C::stay_out(Ballot::interrupt(priority, free), at, cx, watch, live);
        let stays = C::keeps_on(current, cx, watch);
        watch.wake_at_if(!stays, free);
        unrivalled & (stays | (cx.now() < free))
    }

    /// Lets the running pattern go on, or halts it and says what starts instead. `None` leaves that to a choice.
    #[fused]
    fn review<G: Game, L>(current: C::Run, at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> Option<Turn<C::Run>>
    where
        C: Rows<G, L>,
    {
        let free = current.locked_until(cx);
        if free > cx.now() {
            cx.note(traced, at.parent(), Finding::Locked { until: free });
        }
        let mut ballot = Ballot::interrupt(C::with_priority(current, identity), free);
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

    #[fused]
    fn choose<G: Game, L>(at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> Option<Turn<C::Run>>
    where
        C: Rows<G, L>,
    {
        let mut ballot = Ballot::choice();
        C::stand(0, &mut ballot, at, cx, traced);
        ballot.winner().map(Turn::Start)
    }
}
