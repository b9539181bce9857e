//! The `Parallel` node.

use core::marker::PhantomData;

use bt_macros::inlined;

use crate::node::{Children, List, Node, Outcome, Place, Replaced, Running, Shape, Tick, Turn};
use crate::trace::Finding;
use crate::watch::Watch;
use crate::{Context, Game, Number};

/// Runs all the children `C` until `S` have succeeded, `F` have failed, or success is out of reach.
pub struct Parallel<S, F, C>(PhantomData<(S, F, C)>);

/// How many children have succeeded and failed. It stands still once the node has decided.
type Score = (u8, u8);

impl<S: 'static, F: 'static, C: List> Node for Parallel<S, F, C> {
    type Run = (Score, C::Runs);
    const SHAPE: Shape = C::SHAPE;
}

impl<S, F, C: List> Parallel<S, F, C> {
    /// Whether the node has succeeded, if it has decided.
    #[inlined]
    fn verdict<G: Game, L>((successes, failures): Score, cx: &Context<'_, G, L>) -> Option<bool>
    where
        S: Number<G, L>,
        F: Number<G, L>,
    {
        let (successes, failures) = (i32::from(successes), i32::from(failures));
        if successes >= S::value(cx) {
            Some(true)
        } else {
            (failures >= F::value(cx) || C::COUNT as i32 - failures < S::value(cx)).then_some(false)
        }
    }

    /// False if the child is locked.
    #[inlined]
    fn halt_if_free<G: Game, L>(child: C::Run, at: Place, cx: &mut Context<'_, G, L>, traced: bool) -> bool
    where
        C: Children<G, L>,
    {
        let free = child.locked_until(cx);
        if free > cx.now() {
            cx.note(traced, at.parent(), Finding::Locked { until: free });
            return false;
        }
        if traced {
            cx.note(true, at.parent(), Finding::Halts { child: C::index(child) as u32 });
        }
        child.halt(cx);
        true
    }
}

impl<G: Game, L, S: Number<G, L> + 'static, F: Number<G, L> + 'static, C: Children<G, L>> Tick<G, L>
    for Parallel<S, F, C>
{
    #[inlined]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (mut score, mut runs) = run.unwrap_or(((0, 0), C::IDLE));
        let mut verdict = run.and(Self::verdict(score, cx));
        let (mut ticked, mut reviewed, mut waits) = (0, 0, false);
        // The children are ticked until there is a verdict, and then halted unless they are locked. It is one loop so
        // that they are inlined once: twice would double the code at each level of nesting.
        loop {
            let turn = match verdict {
                None if ticked == C::COUNT => return Outcome::Running((score, runs)),
                Some(_) if reviewed == C::COUNT && waits => return Outcome::Running((score, runs)),
                Some(succeeded) if reviewed == C::COUNT => return Outcome::finished(succeeded),
                None => {
                    ticked += 1;
                    match C::take(&mut runs, ticked - 1) {
                        Some(child) => Turn::Resume(child),
                        None if run.is_none() => Turn::Start(ticked - 1),
                        None => continue,
                    }
                }
                Some(_) => {
                    reviewed += 1;
                    let Some(child) = C::take(&mut runs, reviewed - 1) else { continue };
                    if Self::halt_if_free(child, at, cx, R::TRACED) {
                        continue;
                    }
                    if reviewed <= ticked {
                        C::put(&mut runs, child);
                        waits = true;
                        continue;
                    }
                    Turn::Resume(child)
                }
            };
            match C::tick(turn, at, cx, old) {
                Outcome::Running(child) => {
                    C::put(&mut runs, child);
                    waits |= verdict.is_some();
                }
                _ if verdict.is_some() => {}
                Outcome::Success => score.0 = score.0.saturating_add(1),
                Outcome::Failure => score.1 = score.1.saturating_add(1),
            }
            verdict = verdict.or_else(|| Self::verdict(score, cx));
        }
    }

    #[inlined]
    fn watch((score, mut runs): Self::Run, at: Place, cx: &Context<'_, G, L>, watch: &mut Watch) {
        let decided = Self::verdict(score, cx).is_some();
        for index in 0..C::COUNT {
            if let Some(child) = C::take(&mut runs, index) {
                if decided {
                    watch.wake_at(child.locked_until(cx));
                }
                C::watch(child, at, cx, watch);
            }
        }
    }
}
