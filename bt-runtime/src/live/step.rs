//! The tick of an interpreted agent.

use alloc::string::String;
use alloc::sync::Arc;

use bt_live::recording::{Recorder, StepKind};
use bt_rules::interpreter::{self, Agent, Blackboard, Brain, Host, Output, Program};

use super::board::Board;
use super::caller::{Caller, Turn};
use super::convert::{compiled_write, interpreted_event};
use super::{Interpreted, Sheets};
use crate::context::Header;
use crate::patchable::compiled_event;
use crate::{Context, Event, Events, Playable, Roster, Status};

/// What a step needs besides the agent.
pub struct Surroundings<'a, G: Roster, L> {
    /// Those of its world, which it may have yet to move to.
    pub sheets: &'a Arc<Sheets<G>>,
    pub leaves: &'a L,
    pub pack_size: i32,
    pub out: &'a mut Events<G>,
    /// Room that agents share. It is empty between steps.
    pub scratch: &'a mut Output,
    pub recorder: Option<&'a mut Recorder>,
}

impl<G: Roster> Interpreted<G> {
    /// Writes to group variables stay in `around.out`.
    #[inline(always)]
    pub fn step<L>(
        &mut self,
        mut kind: StepKind,
        blackboard: &mut G::Blackboard,
        around: &mut Surroundings<G, L>,
    ) -> Status
    where
        G: Playable<L>,
    {
        if kind == StepKind::Tick && !self.sheets.is(around.sheets) && !self.despawned {
            self.catch_up(blackboard, around);
            kind = if self.sheets.is(around.sheets) { kind } else { StepKind::Leaving };
        }
        if self.despawned { Status::Failure } else { self.play(kind, blackboard, around) }
    }

    pub fn why<L>(mut self, mut blackboard: G::Blackboard, latest: &Sheets<G>, leaves: &L, pack_size: i32) -> String
    where
        G: Playable<L>,
    {
        let (sheets, header, stats) = (self.sheets.clone(), self.header, latest.stats(self.monster));
        let (program, despawned) = (sheets.program(self.monster), self.despawned);
        let agent = self.with_turn(&mut blackboard, pack_size, |brain, turn| {
            let caller = &mut Caller::<G, L, false> { id: header.id, stats, leaves, answers: None };
            brain.is_locked(turn, caller, &mut Output::default());
            Agent { despawned, ..whole(program, brain, turn) }
        });
        bt_live::why(&agent, !sheets.is(latest), |condition, turn| {
            sheets.fields.store::<G>(turn.variables, &mut blackboard);
            let out = &mut Events::new();
            let mut cx = Context::new(blackboard, stats, leaves, header, out);
            cx.round = turn.round;
            G::condition(&sheets.model.conditions[condition].name, &cx)
        })
    }

    /// Moves to the world's sheets if it can by now. What has no place there is halted once it is unlocked.
    #[cold]
    fn catch_up<L>(&mut self, blackboard: &mut G::Blackboard, around: &mut Surroundings<G, L>)
    where
        G: Playable<L>,
    {
        let (latest, transition) = (around.sheets, around.sheets.since(&self.sheets));
        if self.reload(latest, &transition, blackboard) {
            return;
        }
        let (id, stats, leaves) = (self.header.id, latest.stats(self.monster), around.leaves);
        let caller = &mut Caller::<G, L, false> { id, stats, leaves, answers: None };
        if !self.with_turn(blackboard, around.pack_size, |brain, turn| brain.is_locked(turn, caller, around.scratch)) {
            // A step of its own, so that each step of a recording has one set of sheets.
            self.play(StepKind::Halt, blackboard, around);
            self.reload(latest, &transition, blackboard);
        }
    }

    #[inline(always)]
    fn play<L>(&mut self, kind: StepKind, blackboard: &mut G::Blackboard, around: &mut Surroundings<G, L>) -> Status
    where
        G: Playable<L>,
    {
        let &mut Surroundings { sheets, leaves, pack_size, ref mut out, ref mut scratch, ref mut recorder } = around;
        let Self { monster, header, brain, extras, settled, .. } = self;
        let (id, stats, before, first_event) = (header.id, sheets.stats(*monster), *blackboard, out.events.len());
        let (program, fields) = (self.sheets.program(*monster), &self.sheets.fields);
        let board = &mut Board { fields, blackboard, extras, pack_size };
        let turn = &mut interpreter::Context::new(program, header.seed, header.now, board);
        turn.is_leaving = kind == StepKind::Leaving;

        let caller = &mut Caller::<G, L, false> { id, stats, leaves, answers: None };
        let status = match recorder {
            None => play(kind, brain, turn, caller, scratch),
            Some(recorder) => play_recorded(kind, (program, brain, turn), caller, recorder, scratch),
        };
        if !scratch.events.is_empty() || !scratch.writes.is_empty() {
            out.events.extend(scratch.events.drain(..).map(|event| Event::new(id, compiled_event(event))));
            out.writes.extend(scratch.writes.drain(..).map(|write| (id, compiled_write(write))));
        }

        // No patch changes which variables are shared or synced, so the rest is as in a compiled tick.
        let (is_tick, blackboard) = (kind.is_tick(), &mut *turn.variables.blackboard);
        if G::group_variables_differ(&before, blackboard) | G::needs_sync(blackboard) {
            let mut cx = Context::new(*blackboard, stats, leaves, *header, out);
            G::share_changes(&before, &mut cx);
            if is_tick {
                G::sync(first_event, &mut cx);
            }
            *blackboard = cx.blackboard;
        }
        if is_tick {
            if !fields.extras.is_empty() {
                turn.variables.settle_extras();
            }
            if let Some(settled) = settled {
                **settled = *turn.variables.blackboard;
            }
            G::settle(turn.variables.blackboard, stats);
            if self.sheets.has_other_signals {
                program.signals.iter().for_each(|&(signal, default)| turn.variables.set(signal, default));
            }
            turn.now = turn.now.wrapping_add(1);
            if G::HAS_FLAGS {
                G::set_flags(turn.variables.blackboard, brain.flags(program, turn.now));
            }
        }
        if let Some(recorder) = recorder {
            let events = out.events[first_event..].iter().map(|event| interpreted_event(event.kind));
            recorder.end_step(id.to_bits(), turn.variables, kind, events);
        }
        (header.now, self.despawned) = (turn.now, turn.despawning);
        status
    }

    pub(super) fn with_turn<T>(
        &mut self,
        blackboard: &mut G::Blackboard,
        pack_size: i32,
        work: impl FnOnce(&mut Brain, &mut Turn<G>) -> T,
    ) -> T {
        let board = &mut Board { fields: &self.sheets.fields, blackboard, extras: &mut self.extras, pack_size };
        let Header { seed, now, .. } = self.header;
        work(&mut self.brain, &mut interpreter::Context::new(self.sheets.program(self.monster), seed, now, board))
    }
}

#[inline(always)]
fn play<'b, G: Roster>(
    kind: StepKind,
    brain: &mut Brain,
    turn: &mut Turn<'_, 'b, G>,
    host: &mut impl Host<Board<'b, G>>,
    out: &mut Output,
) -> Status {
    match kind {
        StepKind::Tick | StepKind::Leaving => return brain.tick(turn, host, out),
        StepKind::Despawn => brain.despawn(turn, host, out),
        StepKind::Halt => brain.halt(turn, host, out),
    }
    Status::Failure
}

#[inline(never)]
fn play_recorded<G: Playable<L>, L>(
    kind: StepKind,
    (program, brain, turn): (&Arc<Program>, &mut Brain, &mut Turn<G>),
    caller: &mut Caller<G, L, false>,
    recorder: &mut Recorder,
    out: &mut Output,
) -> Status {
    let Caller { id, stats, leaves, .. } = *caller;
    let answers = Some(recorder.begin_step(id.to_bits(), program, turn.variables, || whole(program, brain, turn)));
    if const { G::USES_RUST } {
        play(kind, brain, turn, &mut Caller::<G, L, true> { id, stats, leaves, answers }, out)
    } else {
        play(kind, brain, turn, caller, out)
    }
}

/// A copy that needs no compiled blackboard.
fn whole<G: Roster>(program: &Arc<Program>, brain: &Brain, turn: &Turn<G>) -> Agent {
    let (variables, brain) = (turn.variables.to_variables(program), brain.clone());
    Agent { program: program.clone(), seed: turn.seed, now: turn.now, despawned: false, variables, brain }
}
