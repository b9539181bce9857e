//! The `Parallel` node.

use core::marker::PhantomData;

use bt_macros::fused;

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
    #[fused]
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
}

impl<G: Game, L, S: Number<G, L> + 'static, F: Number<G, L> + 'static, C: Children<G, L>> Tick<G, L>
    for Parallel<S, F, C>
{
    #[fused]
    fn tick<R: Replaced<G, L>>(
        run: Option<Self::Run>,
        at: Place,
        cx: &mut Context<'_, G, L>,
        old: &mut R,
    ) -> Outcome<Self::Run> {
        let (mut score, mut runs) = run.unwrap_or(((0, 0), C::IDLE));
        let mut verdict = run.and(Self::verdict(score, cx));
        let mut ticked = 0;
        while verdict.is_none() && ticked < C::COUNT {
            let turn = match run {
                None => Some(Turn::Start(ticked)),
                Some(_) => C::take(&mut runs, ticked).map(Turn::Resume),
            };
            ticked += 1;
            let Some(turn) = turn else { continue };
            match C::tick(turn, at, cx, old) {
                Outcome::Success => score.0 = score.0.saturating_add(1),
                Outcome::Failure => score.1 = score.1.saturating_add(1),
                Outcome::Running(child) => C::put(&mut runs, child),
            }
            verdict = Self::verdict(score, cx);
        }
        let Some(succeeded) = verdict else { return Outcome::Running((score, runs)) };

        let mut waits = false;
        for index in 0..C::COUNT {
            let Some(child) = C::take(&mut runs, index) else { continue };
            let free = child.locked_until(cx);
            if free <= cx.now() {
                child.halt(cx);
                continue;
            }
            cx.note(R::TRACED, at.parent(), Finding::Locked { until: free });
            let outcome =
                if index < ticked { Outcome::Running(child) } else { C::tick(Turn::Resume(child), at, cx, old) };
            if let Outcome::Running(child) = outcome {
                C::put(&mut runs, child);
                waits = true;
            }
        }
        if waits { Outcome::Running((score, runs)) } else { Outcome::finished(succeeded) }
    }

    #[fused]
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
