//! Answers the interpreter by calling the game's Rust.

use alloc::vec::Vec;

use bt_live::recording::{Answer, Effect, Question, Reply};
use bt_rules::interpreter::{self, Host, RustTree, Word};

use super::board::Board;
use super::{fields, rust_tree};
use crate::context::Header;
use crate::patchable::ActionCall;
use crate::{AgentId, Context, Events, Named, Playable, Roster, Status};

/// The interpreter's view of an agent in the middle of a tick.
pub type Turn<'a, 'b, G> = interpreter::Context<'a, Board<'b, G>>;

/// A replay is traced, and a trace asks conditions that decide nothing. With `RECORDED`, those are asked here too.
pub struct Caller<'a, G: Roster, L, const RECORDED: bool> {
    pub id: AgentId,
    pub stats: &'a G::Stats,
    pub leaves: &'a L,
    pub answers: Option<&'a mut Vec<Answer>>,
}

impl<'a, G: Playable<L>, L, const RECORDED: bool> Caller<'a, G, L, RECORDED> {
    /// What Rust sees of the agent.
    #[inline]
    pub fn context<'o>(&self, turn: &Turn<G>, out: &'o mut Events<G>) -> Context<'o, G, L>
    where
        'a: 'o,
    {
        let header = Header { id: self.id, seed: turn.seed, now: turn.now };
        let mut cx = Context::new(*turn.variables.blackboard, self.stats, self.leaves, header, out);
        (cx.round, cx.despawning) = (turn.round, turn.despawning);
        cx
    }

    /// Takes back what Rust has done to a [`context`](Self::context). With `RECORDED`, it gives that for the replay.
    #[inline]
    pub fn take_back(turn: &mut Turn<G>, cx: &Context<G, L>) -> Vec<Effect> {
        let effects = if RECORDED { effects(turn, cx) } else { Vec::new() };
        (*turn.variables.blackboard, turn.despawning) = (cx.blackboard, cx.despawning);
        effects
    }

    #[inline]
    pub fn record(&mut self, question: Question, index: usize, effects: Vec<Effect>, reply: Reply) {
        if RECORDED && let Some(answers) = &mut self.answers {
            answers.push(Answer { question, index, effects, reply });
        }
    }

    #[inline]
    fn action(&mut self, question: Question, action: usize, call: ActionCall, turn: &mut Turn<G>) -> Status {
        let mut out = Events::new();
        let mut cx = self.context(turn, &mut out);
        let status = G::action(G::Action::ALL[action], call, &mut cx);
        self.record(question, action, Self::take_back(turn, &cx), status.into());
        status
    }
}

impl<'b, G: Playable<L>, L, const RECORDED: bool> Host<Board<'b, G>> for Caller<'_, G, L, RECORDED> {
    const TRACED: bool = RECORDED;

    #[inline(never)]
    fn condition(&mut self, condition: usize, turn: &Turn<G>) -> bool {
        let holds =
            G::condition(&turn.program.model.conditions[condition].name, &self.context(turn, &mut Events::new()));
        self.record(Question::Condition, condition, Vec::new(), Status::finished(holds).into());
        holds
    }

    fn start_action(&mut self, action: usize, turn: &mut Turn<G>) {
        self.action(Question::StartAction, action, ActionCall::Start, turn);
    }

    fn tick_action(&mut self, action: usize, frame: u32, turn: &mut Turn<G>) -> Status {
        self.action(Question::TickAction, action, ActionCall::Tick(frame), turn)
    }

    fn halt_action(&mut self, action: usize, turn: &mut Turn<G>) {
        self.action(Question::HaltAction, action, ActionCall::Halt, turn);
    }

    fn call_tree(tree: &mut RustTree<Board<'b, G>, Self>) -> Status {
        rust_tree::call(tree)
    }
}

fn effects<G: Roster, L>(before: &Turn<G>, after: &Context<G, L>) -> Vec<Effect> {
    let Board { fields, blackboard, .. } = &*before.variables;
    let writes = fields::changes::<G>(blackboard, &after.blackboard, fields.types.len());
    let writes =
        writes.map(|(variable, value)| Effect::Set(variable, Word::from(value).constant(fields.types[variable])));
    let timers = fields.compiled_groups().filter_map(|(group, number)| {
        match G::get(&after.blackboard, number).filter(|&until| Some(until) != G::get(blackboard, number))? {
            bt_rules::Value::Int(until) => Some(Effect::CooldownGroup { group, until: until.cast_unsigned() }),
            _ => None,
        }
    });
    writes.chain((after.despawning && !before.despawning).then_some(Effect::Despawn)).chain(timers).collect()
}
