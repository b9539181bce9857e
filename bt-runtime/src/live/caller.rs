//! What the game's Rust sees of an interpreted agent, and what it does to it.

use alloc::vec::Vec;

use bt_live::recording::{Answer, Effect, Question, Reply};
use bt_rules::interpreter;

use super::convert::constant;
use super::{Sheets, fields};
use crate::context::Header;
use crate::{AgentId, Context, Events, Roster};

/// A replay is traced, and a trace asks conditions that decide nothing. With `RECORDED`, those are asked here too.
pub struct Caller<'a, G: Roster, L, const RECORDED: bool> {
    pub id: AgentId,
    /// Those of the program that is being played.
    pub sheets: &'static Sheets<G>,
    pub stats: &'static G::Stats,
    pub leaves: &'a L,
    /// Has what the interpreter doesn't lend to Rust, such as what `prev` reads.
    pub blackboard: &'a mut G::Blackboard,
    pub answers: Option<&'a mut Vec<Answer>>,
}

impl<'a, G: Roster, L, const RECORDED: bool> Caller<'a, G, L, RECORDED> {
    /// What Rust sees of the agent.
    pub fn context<'o>(&mut self, cx: &interpreter::Context, out: &'o mut Events<G>) -> Context<'o, G, L>
    where
        'a: 'o,
    {
        self.sheets.fields.store_variables::<G>(cx.variables(), self.blackboard);
        let header = Header { id: self.id, seed: cx.seed, now: cx.now };
        let mut context = Context::new(*self.blackboard, self.stats, self.leaves, header, out);
        (context.round, context.despawning) = (cx.round, cx.despawning);
        context
    }

    /// What Rust has done to a [`context`](Self::context).
    pub fn effects(&self, before: &interpreter::Context, after: &Context<'_, G, L>) -> Vec<Effect> {
        let types = &self.sheets.fields.types;
        let writes = fields::changes::<G>(self.blackboard, &after.blackboard, types.len());
        let effects = writes.map(|(variable, value)| Effect::Set(variable, constant(types[variable], value)));
        effects.chain((after.despawning && !before.despawning).then_some(Effect::Despawn)).collect()
    }

    pub fn record(&mut self, question: Question, index: usize, effects: Vec<Effect>, reply: Reply) {
        if let Some(answers) = &mut self.answers {
            answers.push(Answer { question, index, effects, reply });
        }
    }
}
