//! Playing an action, and the minimum-frame promise.

use alloc::vec::Vec;
use core::marker::PhantomData;

use bt_macros::fused;
use bt_rules::math::{count, deadline};

use crate::node::{Node, Outcome, Place, Replaced, Running, Shape, Since, Status, Tick, answer};
use crate::watch::{Forecast, Watch, sense};
use crate::{Action, Context, EventKind, Game};

/// Plays the [`Action`] `A`.
pub struct Play<A>(PhantomData<A>);

impl<A: 'static> Node for Play<A> {
    type Run = Since<Self>;
    const SHAPE: Shape = Shape::LEAF;
}

impl<G: Game, L, A: Action<G, L> + 'static> Tick<G, L> for Play<A> {
    #[fused]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let run = match run {
            Some(run) => run,
            None => {
                if let Some(succeeded) = Self::needless(cx) {
                    return answer!(R, cx, at, Outcome::finished(succeeded));
                }
                if A::frames(cx.stats) != Some(0) {
                    old.halt(cx);
                    if cx.despawning {
                        return answer!(R, cx, at, Outcome::Failure);
                    }
                }
                cx.emit(EventKind::Start { action: A::ID });
                A::on_start(cx);
                Since::new(cx.now())
            }
        };
        answer!(R, cx, at, Self::advance(run, cx))
    }

    #[fused]
    fn foresee(_: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        let failing = sense!(watch, live, A::FAIL_WHEN, A::fail_when(cx));
        let tests_until = failing.fails & !cx.despawning & Self::tests_until(cx);
        let done = sense!(watch, live & tests_until, A::UNTIL, A::until(cx));
        Forecast { succeeds: tests_until & done.succeeds, fails: failing.succeeds }
    }

    #[fused]
    fn watch(run: Self::Run, _: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        if let Some(frames) = A::frames(cx.stats) {
            watch.wake_at(deadline(run.tick, frames));
        }
        let goes_on = sense!(watch, true, A::FAIL_WHEN, A::fail_when(cx)).fails
            & sense!(watch, true, A::UNTIL, A::until(cx)).fails;
        watch.wake_at_if(!goes_on, deadline(run.tick, A::min_frames(cx.stats)));
        for &(frame, _) in A::marks() {
            watch.wake_at_if(frame >= run.frame(cx), run.tick.saturating_add(frame));
        }
        watch.keep_up(A::ROUTINE);
    }
}

impl<A: 'static> Play<A> {
    /// Whether the action succeeds or fails without starting.
    #[fused]
    fn needless<G: Game, L>(cx: &Context<'_, G, L>) -> Option<bool>
    where
        A: Action<G, L>,
    {
        if cx.despawning || A::fail_when(cx) {
            return Some(false);
        }
        (Self::tests_until(cx) && A::until(cx)).then_some(true)
    }

    #[fused]
    fn tests_until<G: Game, L>(cx: &Context<'_, G, L>) -> bool
    where
        A: Action<G, L>,
    {
        A::TESTS_UNTIL_ON_ENTRY && A::min_frames(cx.stats) <= 0
    }

    #[fused]
    fn advance<G: Game, L>(run: Since<Self>, cx: &mut Context<'_, G, L>) -> Outcome<Since<Self>>
    where
        A: Action<G, L>,
    {
        let frame = run.frame(cx);
        let may_end = frame >= count(A::min_frames(cx.stats));
        let ending = if run.played_out(cx) {
            Ending::Done
        } else if may_end && frame > 0 && A::fail_when(cx) {
            Ending::Fail
        } else if may_end && frame > 0 && A::until(cx) {
            Ending::Done
        } else {
            for &(_, mark) in A::marks().iter().filter(|&&(at, _)| at == frame) {
                cx.emit(EventKind::Mark { action: A::ID, frame, mark });
            }
            return match A::on_tick(cx, frame) {
                Status::Success if may_end => run.end(Ending::Done, cx),
                Status::Failure if may_end => run.end(Ending::Fail, cx),
                _ => Outcome::Running(run),
            };
        };
        A::on_halt(cx);
        run.end(ending, cx)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Done,
    Fail,
    Cancel,
}

impl<A: 'static> Since<Play<A>> {
    #[fused]
    fn frame<G: Game, L>(self, cx: &Context<'_, G, L>) -> u32 {
        cx.now().wrapping_sub(self.tick)
    }

    #[fused]
    fn played_out<G: Game, L>(self, cx: &Context<'_, G, L>) -> bool
    where
        A: Action<G, L>,
    {
        matches!(A::frames(cx.stats), Some(frames) if self.frame(cx) >= count(frames))
    }

    #[fused]
    fn end<G: Game, L>(self, ending: Ending, cx: &mut Context<'_, G, L>) -> Outcome<Self>
    where
        A: Action<G, L>,
    {
        let (action, frame) = (A::ID, self.frame(cx));
        cx.emit(match ending {
            Ending::Done => EventKind::Done { action, frame },
            Ending::Fail => EventKind::Fail { action, frame },
            Ending::Cancel => EventKind::Cancel { action, frame },
        });
        if ending == Ending::Done {
            A::on_done(cx)
        } else {
            A::on_cancel(cx)
        }
        Outcome::finished(ending == Ending::Done)
    }
}

impl<G: Game, L, A: Action<G, L> + 'static> Running<G, L> for Since<Play<A>> {
    #[fused]
    fn halt(self, cx: &mut Context<'_, G, L>) {
        A::on_halt(cx);
        self.end(if self.played_out(cx) { Ending::Done } else { Ending::Cancel }, cx);
    }

    #[fused]
    fn locked_until(self, cx: &Context<'_, G, L>) -> u32 {
        let minimum = count(A::min_frames(cx.stats));
        let free = match A::cancel_windows() {
            [] => minimum,
            windows => first_open_frame(windows, minimum.max(self.frame(cx))),
        };
        let last = if let Some(frames) = A::frames(cx.stats) { count(frames) } else { u32::MAX };
        self.tick.saturating_add(free.min(last))
    }

    fn actions(self, found: &mut Vec<(G::Action, u32)>) {
        found.push((A::ID, self.tick));
    }
}

#[fused]
fn first_open_frame(windows: &[core::ops::RangeInclusive<u32>], from: u32) -> u32 {
    windows.iter().find(|window| from <= *window.end()).map_or(u32::MAX, |window| from.max(*window.start()))
}
