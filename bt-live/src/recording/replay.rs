//! Plays a take again in the interpreter, with its answers in place of the game's Rust.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use bt_rules::Status;
use bt_rules::interpreter::{Agent, Context, Host, Note, Output, RustTree, Variables};

use super::{Answer, Question, Reply, Step, StepKind, Take};

#[derive(Clone)]
pub struct Replay {
    /// The caller may write its variables between steps.
    pub agent: Agent,
    /// The last answer of each Rust condition, for a tick on which edited sheets ask one that the game wasn't asked.
    conditions: BTreeMap<usize, bool>,
}

impl Replay {
    pub fn new(take: &Take) -> Self {
        Self { agent: take.start.clone(), conditions: BTreeMap::new() }
    }

    /// Plays the take's next step. `out.writes` are not to be applied: the next step has the pack's values.
    pub fn step(&mut self, step: &Step, out: &mut Output, note: impl FnMut(Note)) -> Status {
        step.writes.iter().for_each(|&(variable, value)| self.agent.variables[variable] = value);
        let host = &mut Answers { unused: step.answers.iter().collect(), conditions: &mut self.conditions, note };
        match step.kind {
            StepKind::Tick | StepKind::Leaving => return self.agent.tick_as(step.kind == StepKind::Leaving, host, out),
            StepKind::Despawn => self.agent.despawn(host, out),
            StepKind::Halt => self.agent.halt(host, out),
        }
        Status::Failure
    }
}

struct Answers<'a, N> {
    unused: Vec<&'a Answer>,
    conditions: &'a mut BTreeMap<usize, bool>,
    note: N,
}

impl<'a, N> Answers<'a, N> {
    fn take(&mut self, question: Question, index: usize) -> Option<&'a Answer> {
        let position = self.unused.iter().position(|it| (it.question, it.index) == (question, index))?;
        Some(self.unused.remove(position))
    }

    fn action(&mut self, question: Question, action: usize, cx: &mut Context) -> Status {
        let Some(answer) = self.take(question, action) else { return Status::Running };
        answer.effects.iter().for_each(|effect| effect.apply(cx));
        answer.reply.into()
    }
}

impl<N: FnMut(Note)> Host for Answers<'_, N> {
    const TRACED: bool = true;

    fn note(&mut self, note: Note) {
        (self.note)(note);
    }

    fn condition(&mut self, condition: usize, _: &Context) -> bool {
        let answer = self.take(Question::Condition, condition);
        let holds = self.conditions.entry(condition).or_default();
        *holds = answer.map_or(*holds, |answer| answer.reply == Reply::Success);
        *holds
    }

    fn start_action(&mut self, action: usize, cx: &mut Context) {
        self.action(Question::StartAction, action, cx);
    }

    fn tick_action(&mut self, action: usize, _: u32, cx: &mut Context) -> Status {
        self.action(Question::TickAction, action, cx)
    }

    fn halt_action(&mut self, action: usize, cx: &mut Context) {
        self.action(Question::HaltAction, action, cx);
    }

    fn call_tree(tree: &mut RustTree<Variables, Self>) -> Status {
        let (question, index) = (Question::of_tree(tree.call), tree.index);
        while let Some(answer) = tree.parts().0.take(question, index) {
            answer.effects.iter().for_each(|effect| effect.apply_to_tree(tree));
            if answer.reply != Reply::Replacing {
                return answer.reply.into();
            }
            tree.halt_replaced();
        }
        Status::Running
    }
}
