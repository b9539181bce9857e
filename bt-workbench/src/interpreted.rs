//! An agent that the interpreter plays, with a scenario in place of the game's Rust.

use bt_rules::interpreter::{Agent, Context, Event, Host, Note, Output};
use bt_rules::model::Constant;
use bt_rules::timing::Speed;
use bt_rules::{Status, Value};

use crate::game::{AnyAgent, AnyEvent, Decision, Moment, RustPart, Verb};
use crate::stand_ins::StandIns;

pub struct Interpreted {
    agent: Agent,
    stand_ins: StandIns,
    trace: Trace,
    output: Output,
}

/// The latest tick's decisions, and the variables that each saw.
#[derive(Default)]
struct Trace {
    decisions: Vec<Decision>,
    previous: Vec<Constant>,
    /// A blackboard after another. Decisions that saw the same one share it.
    values: Vec<Constant>,
    /// For each decision, where its blackboard begins.
    offsets: Vec<usize>,
    skips_values: bool,
}

impl Trace {
    fn begin(&mut self, agent: &Agent) {
        self.previous.clone_from(&agent.previous);
        self.decisions.clear();
        self.values.clear();
        self.offsets.clear();
    }

    fn note(&mut self, Note { node, finding, variables, events }: Note) {
        self.decisions.push(Decision { node, finding, events });
        if (node == 0 || !self.skips_values) && !self.values.ends_with(variables) {
            self.values.extend_from_slice(variables);
        }
        self.offsets.push(self.values.len().saturating_sub(variables.len()));
    }
}

impl Interpreted {
    pub fn new(agent: Agent) -> Self {
        Self { agent, stand_ins: StandIns::default(), trace: Trace::default(), output: Output::default() }
    }
}

impl AnyAgent for Interpreted {
    fn set(&mut self, variable: usize, value: Constant) {
        self.agent.variables[variable] = value;
    }

    fn get(&self, variable: usize, moment: Moment) -> Option<Value> {
        let values = match moment {
            Moment::Previous => &self.trace.previous[..],
            Moment::Decision(index) => &self.trace.values[self.trace.offsets[index]..],
            Moment::After => &self.agent.variables,
        };
        values.get(variable).map(|&value| value.into())
    }

    fn tick(&mut self, events: &mut Vec<AnyEvent>, decisions: &mut Vec<Decision>) {
        let Self { agent, stand_ins, trace, output } = self;
        trace.begin(agent);
        agent.tick(&mut ScenarioHost { stand_ins, trace }, output);
        // The monster is a pack of one.
        output.writes.drain(..).for_each(|write| write.apply(&mut agent.variables));
        stand_ins.end_tick(|action| agent.playing().any(|it| it.action == action));
        events.extend(output.events.drain(..).filter_map(any_event));
        decisions.append(&mut trace.decisions);
    }

    fn stand_in(&mut self, part: RustPart, answer: Status) {
        self.stand_ins.set(part, answer);
    }

    fn skip_values(&mut self) {
        self.trace.skips_values = true;
    }
}

struct ScenarioHost<'a> {
    stand_ins: &'a mut StandIns,
    trace: &'a mut Trace,
}

impl Host for ScenarioHost<'_> {
    const TRACED: bool = true;

    fn note(&mut self, note: Note) {
        self.trace.note(note);
    }

    fn condition(&mut self, condition: usize, _: &Context) -> bool {
        self.stand_ins.holds(condition)
    }

    fn tick_action(&mut self, action: usize, frame: u32, _: &mut Context) -> Status {
        self.stand_ins.ask(RustPart::Action(action), frame)
    }

    fn tick_tree(&mut self, tree: usize, frame: u32, _: &mut Context) -> Status {
        self.stand_ins.ask(RustPart::Tree(tree), frame)
    }
}

fn any_event(event: Event) -> Option<AnyEvent> {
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
