//! Playing an action.

mod playing;

use core::marker::PhantomData;

use bt_macros::inlined;
use bt_rules::timing::Speed;

use self::playing::{Ending, Playing, StoredSpeed};
use crate::node::{Node, Outcome, Place, Replaced, Shape, Status, Tick, answer};
use crate::trace::Finding;
use crate::watch::{Forecast, Watch, track};
use crate::{Action, Context, EventKind, Game};

/// Plays the [`Action`] `A`. `P` is for [`PlayAtSpeed`] alone.
pub struct Play<A, P = ()>(PhantomData<(A, P)>);

/// Plays an action whose row has a `speed`. Unlike [`Play`], it has room to keep that speed.
pub type PlayAtSpeed<A> = Play<A, Speed>;

impl<A: 'static, P: StoredSpeed> Node for Play<A, P> {
    type Run = Playing<A, P>;
    const SHAPE: Shape = Shape::LEAF;
}

impl<G: Game, L, A: Action<G, L> + 'static, P: StoredSpeed> Tick<G, L> for Play<A, P> {
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        const { assert!(P::VARIES || !A::HAS_SPEED, "this action has a `speed`: write `PlayAtSpeed` for `Play`") };
        let run = match run {
            Some(run) => run,
            None => {
                if let Some(succeeded) = Self::result_without_start(cx) {
                    cx.note(R::TRACED && cx.despawning, at, Finding::Despawning);
                    return answer!(R, cx, at, Outcome::finished(succeeded));
                }
                if A::frames(cx.stats) != Some(0) {
                    old.halt(cx);
                    if cx.despawning {
                        cx.note(R::TRACED, at, Finding::Despawning);
                        return answer!(R, cx, at, Outcome::Failure);
                    }
                }
                let speed = P::new(A::speed(cx));
                if P::VARIES && speed.get() != Speed::NORMAL {
                    cx.emit(EventKind::Speed { action: A::ID, percent: speed.get().percent() });
                }
                cx.emit(EventKind::Start { action: A::ID });
                A::on_start(cx);
                Playing::new(cx.now(), speed)
            }
        };
        answer!(R, cx, at, Self::advance(run, cx))
    }

    #[inlined]
    fn forecast(_: Place, cx: &Context<'_, G, L>, watch: &mut Watch, live: bool) -> Forecast {
        let failing = track!(watch, live, A::FAIL_WHEN, A::fail_when(cx));
        let tests_until = failing.fails & !cx.despawning & Self::tests_until(cx);
        let done = track!(watch, live & tests_until, A::UNTIL, A::until(cx));
        Forecast { succeeds: tests_until & done.succeeds, fails: failing.succeeds }
    }

    #[inlined]
    fn watch(run: Self::Run, _: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        watch.wake_at(run.next_event::<G, L>(cx.stats, cx.now()));
        let goes_on = track!(watch, true, A::FAIL_WHEN, A::fail_when(cx)).fails
            & track!(watch, true, A::UNTIL, A::until(cx)).fails;
        watch.wake_at_if(!goes_on, run.tick_of(run.min_frames::<G, L>(cx.stats)));
        watch.repeat(A::ON_TICK);
    }
}

impl<A: 'static, P: StoredSpeed> Play<A, P> {
    /// Whether the action has succeeded, if it finishes without starting.
    #[inlined]
    fn result_without_start<G: Game, L>(cx: &Context<'_, G, L>) -> Option<bool>
    where
        A: Action<G, L>,
    {
        if cx.despawning || A::fail_when(cx) {
            return Some(false);
        }
        (Self::tests_until(cx) && A::until(cx)).then_some(true)
    }

    #[inlined]
    fn tests_until<G: Game, L>(cx: &Context<'_, G, L>) -> bool
    where
        A: Action<G, L>,
    {
        A::TESTS_UNTIL_ON_ENTRY && A::min_frames(cx.stats) <= 0
    }

    #[inlined]
    fn advance<G: Game, L>(run: Playing<A, P>, cx: &mut Context<'_, G, L>) -> Outcome<Playing<A, P>>
    where
        A: Action<G, L>,
    {
        let frame = run.frame(cx);
        let may_end = frame >= run.min_frames::<G, L>(cx.stats);
        let ending = if run.played_out(cx) {
            Ending::Done
        } else if may_end && frame > 0 && A::fail_when(cx) {
            Ending::Fail
        } else if may_end && frame > 0 && A::until(cx) {
            Ending::Done
        } else {
            for &(at, mark) in A::marks() {
                if run.speed().moment(at) == frame {
                    cx.emit(EventKind::Mark { action: A::ID, frame, mark });
                }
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
