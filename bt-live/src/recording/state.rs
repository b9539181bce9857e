//! An agent as a take begins, but for what its Rust trees keep: their answers are recorded instead.

use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::interpreter::{Agent, Carried, Program};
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
    pub fn of(agent: &Agent) -> Self {
        Self {
            seed: agent.seed,
            now: agent.now,
            variables: agent.variables.clone(),
            previous: agent.previous.clone(),
            cooldown_groups: agent.cooldown_groups.clone(),
            synced: agent.synced.clone(),
            brain: agent.save_brain_with(None),
            carried: agent.carried(),
        }
    }

    /// `None` unless it is a state of `program`.
    pub fn agent(self, program: &Arc<Program>) -> Option<Agent> {
        let (mut agent, model) = (Agent::new(program, 0), &program.model);
        let all_fit = |values: &[Constant]| {
            values.len() == model.variables.len()
                && values.iter().enumerate().all(|(index, &it)| fits(model, index, it))
        };
        let sizes = |agent: &Agent| (agent.cooldown_groups.len(), agent.synced.len());
        if !all_fit(&self.variables) || !all_fit(&self.previous) {
            return None;
        }
        let due = sizes(&agent);
        (agent.seed, agent.now, agent.variables, agent.previous) = (self.seed, self.now, self.variables, self.previous);
        (agent.cooldown_groups, agent.synced) = (self.cooldown_groups, self.synced);
        agent.load_brain_with(&self.brain, None)?;
        agent.load_carried(&self.carried)?;
        (sizes(&agent) == due).then_some(agent)
    }
}

/// Whether there is such a variable, and it can hold `value`.
pub fn fits(model: &Model, variable: usize, value: Constant) -> bool {
    model.variables.get(variable).is_some_and(|it| it.ty == value.ty())
        && !matches!(value, Constant::Member(id, member) if member >= model.enums[id].members.len())
}
