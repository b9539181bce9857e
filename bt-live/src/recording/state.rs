//! An agent as a take begins, but for what its Rust trees keep: their answers are recorded instead.

use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::interpreter::{Agent, Brain, Carried, Program, Variables};
use bt_rules::model::{Constant, Model};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct State {
    seed: u32,
    now: u32,
    variables: Vec<Constant>,
    previous: Vec<Constant>,
    cooldown_groups: Vec<u32>,
    synced: Vec<u32>,
    brain: Vec<u8>,
    carried: Carried,
}

impl State {
    pub fn of(agent: Agent) -> Self {
        let Agent { program, seed, now, variables, .. } = agent;
        let Variables { values: variables, previous, cooldown_groups, synced, .. } = variables;
        let (mut brain, carried) = (Vec::new(), agent.brain.carried(&program, now));
        agent.brain.save(&program, false, &mut brain);
        Self { seed, now, variables, previous, cooldown_groups, synced, brain, carried }
    }

    /// `None` unless it is a state of `program`.
    pub fn agent(self, program: &Arc<Program>) -> Option<Agent> {
        let (mut variables, model) = (Variables::new(program), &program.model);
        let all_fit = |values: &[Constant]| {
            values.len() == model.variables.len()
                && values.iter().enumerate().all(|(index, &it)| fits(model, index, it))
        };
        let sizes = [&self.cooldown_groups, &self.synced].map(Vec::len);
        let due = [&variables.cooldown_groups, &variables.synced].map(Vec::len);
        (all_fit(&self.variables) && all_fit(&self.previous) && sizes == due).then_some(())?;
        (variables.values, variables.previous) = (self.variables, self.previous);
        (variables.cooldown_groups, variables.synced) = (self.cooldown_groups, self.synced);
        let mut brain = Brain::load(program, self.now, &self.brain, None)?;
        brain.load_carried(program, &self.carried)?;
        Some(Agent { program: program.clone(), seed: self.seed, now: self.now, despawned: false, variables, brain })
    }
}

/// Whether there is such a variable, and it can hold `value`.
pub fn fits(model: &Model, variable: usize, value: Constant) -> bool {
    model.variables.get(variable).is_some_and(|it| it.ty == value.ty())
        && !matches!(value, Constant::Member(id, member) if member >= model.enums[id].members.len())
}
