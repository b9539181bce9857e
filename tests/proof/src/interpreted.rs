//! The random game in the interpreter.

use std::sync::{Arc, LazyLock};

use bt_rules::interpreter::{Agent, Context, Host, Note, Program};
use bt_rules::model::{Constant, Scope};
use bt_rules::trace::Finding;
use bt_runtime::{Named, Roster, Status};

use crate::random::{Blackboard, Game, HALT_CALL, MODEL, Monster, START_CALL, Weather, answer, variable};

static PROGRAMS: LazyLock<Vec<Arc<Program>>> =
    LazyLock::new(|| (0..MODEL.monsters.len()).map(|monster| Arc::new(Program::new(&MODEL, monster))).collect());

pub fn agent(monster: Monster, seed: u64) -> Agent {
    Agent::new(&PROGRAMS[monster.index()], seed)
}

/// Answers as the compiled game's leaves do.
pub struct Leaves<const TRACED: bool> {
    weather: Weather,
    /// The node, the finding, the variables, and the number of events before it.
    pub notes: Vec<(usize, Finding, Vec<Constant>, usize)>,
}

impl<const TRACED: bool> Leaves<TRACED> {
    pub fn new(weather: Weather) -> Self {
        Self { weather, notes: Vec::new() }
    }
}

impl<const TRACED: bool> Host for Leaves<TRACED> {
    const TRACED: bool = TRACED;

    fn note(&mut self, note: Note) {
        self.notes.push((note.node, note.finding, note.variables.to_vec(), note.events));
    }

    fn condition(&mut self, _: usize, _: &Context) -> bool {
        self.weather.omen
    }

    fn start_action(&mut self, _: usize, cx: &mut Context) {
        count_call(START_CALL, cx);
    }

    fn tick_action(&mut self, _: usize, frame: u32, _: &mut Context) -> Status {
        answer(self.weather.omen, frame)
    }

    fn halt_action(&mut self, _: usize, cx: &mut Context) {
        count_call(HALT_CALL, cx);
    }
}

fn count_call(call: i32, cx: &mut Context) {
    let variable = variable("calls");
    let Constant::Int(calls) = cx.variables[variable] else { unreachable!() };
    cx.set(variable, Constant::Int(calls.saturating_add(call)));
}

/// What `pack_size()` reads is left out: it need only be right during a tick.
pub fn assert_variables(blackboard: &Blackboard, values: &[Constant], monster: Monster) {
    for (index, (variable, &value)) in MODEL.variables.iter().zip(values).enumerate() {
        if variable.scope != Scope::PackSize {
            assert_eq!(Game::get(blackboard, index), Some(value.into()), "`{}` of {monster:?}", variable.name);
        }
    }
}
