//! Ending an agent's actions between ticks and without the game's leaves, as `take` and a restart have to.
//!
//! The sheet's effects run at once. What needs an event buffer or the leaves waits in the agent until it has them.

use alloc::vec::Vec;
use core::any::TypeId;

use bt_rules::math::count;
use bt_rules::timing::Speed;

use crate::body::Body;
use crate::brain::Brain;
use crate::patchable::ActionCall;
use crate::roster::{Inspector, RootTree};
use crate::{Action, Context, Event, EventKind, Events, Playable, Roster};

/// An action that runs.
#[derive(Clone, Copy)]
pub(crate) struct Play<A> {
    pub action: A,
    pub start: u32,
    pub speed: Speed,
}

/// An action whose effects have run, and whose end the game has yet to learn of.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs)]
pub struct Ended<A> {
    pub(crate) action: A,
    pub(crate) frame: u32,
    pub(crate) owed: Owed,
}

/// Snapshots store this.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Owed {
    /// This event, and the halt of a `code` action.
    Cancel,
    Done,
    /// Only that halt.
    Halt,
}

/// The running actions, by their own types.
pub(crate) fn plays<G: Roster>(mut brain: G::AnyBrain) -> Vec<Play<TypeId>> {
    struct List;

    impl Inspector for List {
        type Output = Vec<Play<TypeId>>;

        fn inspect<T: RootTree>(self, brain: &mut Brain<T>) -> Self::Output {
            let mut plays = Vec::new();
            brain.plays(&mut |action, start, speed| plays.push(Play { action, start, speed }));
            plays
        }
    }
    G::inspect(&mut brain, List)
}

/// Stops whatever runs, and runs the effects that end `plays`. Writes to group variables stay in `out`.
pub(crate) fn interrupt<G: Roster>(
    body: &mut Body<G>,
    brain: &mut G::AnyBrain,
    stats: &G::Stats,
    plays: &[Play<G::Action>],
    out: &mut Events<G>,
) -> Vec<Ended<G::Action>> {
    let mut ended = Vec::new();
    between_ticks(body, brain, stats, out, &mut |cx| {
        ended.extend(plays.iter().map(|&Play { action, start, speed }| {
            let frame = cx.now().wrapping_sub(start);
            Ended {
                action,
                frame,
                owed: if G::end_action(action, frame, speed, cx) { Owed::Done } else { Owed::Cancel },
            }
        }));
        G::set_flags(&mut cx.blackboard, 0);
    });
    ended
}

type Work<'a, G> = dyn FnMut(&mut Context<'_, G, <G as Roster>::NoLeaves>) + 'a;

/// Forgets what runs, and lets `work` change the agent's variables and memory.
pub(crate) fn between_ticks<G: Roster>(
    body: &mut Body<G>,
    brain: &mut G::AnyBrain,
    stats: &G::Stats,
    out: &mut Events<G>,
    work: &mut Work<'_, G>,
) {
    struct Lend<'a, G: Roster> {
        body: &'a mut Body<G>,
        stats: &'a G::Stats,
        out: &'a mut Events<G>,
        work: &'a mut Work<'a, G>,
    }

    impl<G: Roster> Inspector for Lend<'_, G> {
        type Output = ();

        fn inspect<T: RootTree>(self, brain: &mut Brain<T>) {
            let (Self { body, stats, out, work }, leaves) = (self, G::NoLeaves::default());
            let mut cx = Context::new(body.blackboard, stats, &leaves, body.header, out);
            brain.run = None;
            brain.bind(&mut cx);
            work(&mut cx);
            body.blackboard = cx.blackboard;
            body.despawned |= cx.despawning;
        }
    }
    G::inspect(brain, Lend { body, stats, out, work });
}

/// Runs the effects of an action that is halted on this frame. True if it has played all its frames, and so is done.
pub fn end<G: Roster, A: Action<G, G::NoLeaves>>(frame: u32, speed: Speed, cx: &mut Context<G, G::NoLeaves>) -> bool {
    let is_done = A::frames(cx.stats).is_some_and(|frames| frame >= speed.length(count(frames)));
    if is_done {
        A::on_done(cx)
    } else {
        A::on_cancel(cx)
    }
    is_done
}

/// Emits the events that are owed, and gives the actions whose halts still are.
pub(crate) fn report<G: Roster>(
    ended: impl Iterator<Item = Ended<G::Action>>,
    body: &Body<G>,
    out: &mut Events<G>,
) -> Vec<G::Action> {
    let (mut halts, before) = (Vec::new(), out.events.len());
    for Ended { action, frame, owed } in ended {
        let kind = match owed {
            Owed::Cancel => Some(EventKind::Cancel { action, frame }),
            Owed::Done => Some(EventKind::Done { action, frame }),
            Owed::Halt => None,
        };
        out.events.extend(kind.map(|kind| Event::new(body.header.id, kind)));
        halts.extend(G::is_code(action).then_some(action));
    }
    if body.despawned && out.events.len() > before {
        out.events.push(Event::new(body.header.id, EventKind::Despawn));
    }
    halts
}

/// Tells the leaves of `code` actions that those have been halted. Writes to group variables stay in `out`.
pub(crate) fn halt_leaves<G: Playable<L>, L>(
    halts: &[G::Action],
    body: &mut Body<G>,
    stats: &G::Stats,
    leaves: &L,
    out: &mut Events<G>,
) {
    body.ticking = true;
    let mut cx = Context::new(body.blackboard, stats, leaves, body.header, out);
    halts.iter().for_each(|&action| _ = G::action(action, ActionCall::Halt, &mut cx));
    G::share_changes(&body.blackboard, &mut cx);
    if cx.despawning && !body.despawned {
        cx.emit(EventKind::Despawn);
    }
    (body.blackboard, body.despawned, body.ticking) = (cx.blackboard, body.despawned | cx.despawning, false);
}
