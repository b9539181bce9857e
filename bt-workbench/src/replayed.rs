//! An agent that is played from a recording: it starts as that one did, and Rust answers as it did then.

use bt_live::recording::{Replay, Step, StepKind, Take};
use bt_rules::interpreter::{Note, Output};
use bt_rules::model::Constant;
use bt_rules::trace::Finding;
use bt_rules::{Status, Value};

use crate::game::{AnyAgent, AnyEvent, Decision, Moment};
use crate::recording::{self, Ticks};
use crate::trace::{Trace, any_event};

pub struct Replayed<'a> {
    replay: Replay,
    ticks: Ticks<'a>,
    trace: Trace,
}

impl<'a> Replayed<'a> {
    pub fn new(take: &'a Take) -> Self {
        Self { replay: Replay::new(take), ticks: recording::ticks(take), trace: Trace::default() }
    }
}

impl AnyAgent for Replayed<'_> {
    fn set(&mut self, variable: usize, value: Constant) {
        self.replay.agent.variables[variable] = value;
    }

    fn get(&self, variable: usize, moment: Moment) -> Option<Value> {
        self.trace.get(&self.replay.agent, variable, moment)
    }

    fn tick(&mut self, events: &mut Vec<AnyEvent>, decisions: &mut Vec<Decision>) {
        let Self { replay, ticks, trace } = self;
        let unrecorded = [Step { kind: StepKind::Tick, writes: Vec::new(), answers: Vec::new(), events: Vec::new() }];
        let (recorded, mut out) = (ticks.next(), Output::default());
        trace.begin(&replay.agent);
        for step in recorded.unwrap_or(&unrecorded) {
            let earlier = events.len();
            replay.step(step, &mut out, |note| trace.note(Note { events: earlier + note.events, ..note }));
            events.extend(out.events.drain(..).filter_map(any_event));
            events.extend((!step.kind.is_tick()).then_some(AnyEvent::HaltedByGame));
        }
        // While the recording lasts, it has the pack's values.
        out.writes.iter().filter(|_| recorded.is_none()).for_each(|write| write.apply(&mut replay.agent.variables));
        if trace.decisions.is_empty() {
            // The game took the agent away before this tick, so its root has nothing to say.
            let finding = Finding::Answered(Status::Failure);
            trace.note(Note { node: 0, finding, variables: &replay.agent.variables, events: events.len() });
        }
        decisions.append(&mut trace.decisions);
    }

    fn skip_values(&mut self) {
        self.trace.skips_values = true;
    }
}
