//! What the interpreter gives out, in the terms of [`AnyAgent`](crate::game::AnyAgent).

use bt_rules::Value;
use bt_rules::interpreter::{Agent, Event, Note};
use bt_rules::model::Constant;
use bt_rules::timing::Speed;

use crate::game::{AnyEvent, Decision, Moment, Verb};

/// The latest tick's decisions, and the variables that each saw.
#[derive(Default)]
pub struct Trace {
    pub decisions: Vec<Decision>,
    /// Whether only the root's variables are kept.
    pub skips_values: bool,
    previous: Vec<Constant>,
    /// One blackboard after another. Decisions that saw the same one share it.
    values: Vec<Constant>,
    /// For each decision, where its blackboard begins.
    offsets: Vec<usize>,
}

impl Trace {
    pub fn begin(&mut self, agent: &Agent) {
        self.previous.clone_from(&agent.variables.previous);
        self.values.clear();
        self.offsets.clear();
    }

    pub fn note(&mut self, Note { node, finding, variables, events }: Note) {
        self.decisions.push(Decision { node, finding, events });
        if (node == 0 || !self.skips_values) && !self.values.ends_with(variables) {
            self.values.extend_from_slice(variables);
        }
        self.offsets.push(self.values.len().saturating_sub(variables.len()));
    }

    pub fn get(&self, agent: &Agent, variable: usize, moment: Moment) -> Option<Value> {
        let values = match moment {
            Moment::Previous => &self.previous[..],
            Moment::Decision(index) => &self.values[self.offsets[index]..],
            Moment::After => &agent.variables[..],
        };
        values.get(variable).map(|&value| value.into())
    }
}

pub fn any_event(event: Event) -> Option<AnyEvent> {
    let (verb, action, frame) = match event {
        Event::Start { action } => (Verb::Start, action, 0),
        Event::Mark { action, frame, mark } => (Verb::Mark(mark), action, frame),
        Event::Done { action, frame } => (Verb::Done, action, frame),
        Event::Fail { action, frame } => (Verb::Fail, action, frame),
        Event::Cancel { action, frame } => (Verb::Cancel, action, frame),
        Event::Despawn => return Some(AnyEvent::Despawn),
        Event::Speed { percent, .. } => return Speed::from_percent(percent).map(AnyEvent::Speed),
        Event::Sync { .. } => return None,
    };
    Some(AnyEvent::Action { verb, action, frame })
}
