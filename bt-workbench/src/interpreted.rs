//! An agent that the interpreter plays, with a scenario in place of the game's Rust.

use bt_rules::interpreter::{Agent, Context, Host, Note, Output};
use bt_rules::model::Constant;
use bt_rules::{Status, Value};

use crate::game::{AnyAgent, AnyEvent, Decision, Moment, RustPart};
use crate::stand_ins::StandIns;
use crate::trace::{Trace, any_event};

pub struct Interpreted {
    agent: Agent,
    stand_ins: StandIns,
    trace: Trace,
    output: Output,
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
        self.trace.get(&self.agent, variable, moment)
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
