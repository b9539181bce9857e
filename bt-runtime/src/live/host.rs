//! Answers the interpreter by calling the game's Rust.

use alloc::vec::Vec;

use bt_live::recording::Question;
use bt_rules::interpreter::{self, Host, RustTree};

use super::caller::Caller;
use super::rust_tree;
use crate::patchable::ActionCall;
use crate::{Events, Named, Playable, Status};

impl<G: Playable<L>, L, const RECORDED: bool> Caller<'_, G, L, RECORDED> {
    fn action(&mut self, question: Question, action: usize, call: ActionCall, cx: &mut interpreter::Context) -> Status {
        let mut out = Events::new();
        let mut context = self.context(cx, &mut out);
        let status = G::action(G::Action::ALL[action], call, &mut context);
        let effects = self.effects(cx, &context);
        effects.iter().for_each(|effect| effect.apply(cx));
        self.record(question, action, effects, status.into());
        status
    }
}

impl<G: Playable<L>, L, const RECORDED: bool> Host for Caller<'_, G, L, RECORDED> {
    const TRACED: bool = RECORDED;

    fn condition(&mut self, condition: usize, cx: &interpreter::Context) -> bool {
        let holds = G::condition(&cx.model.conditions[condition].name, &self.context(cx, &mut Events::new()));
        self.record(Question::Condition, condition, Vec::new(), Status::finished(holds).into());
        holds
    }

    fn start_action(&mut self, action: usize, cx: &mut interpreter::Context) {
        self.action(Question::StartAction, action, ActionCall::Start, cx);
    }

    fn tick_action(&mut self, action: usize, frame: u32, cx: &mut interpreter::Context) -> Status {
        self.action(Question::TickAction, action, ActionCall::Tick(frame), cx)
    }

    fn halt_action(&mut self, action: usize, cx: &mut interpreter::Context) {
        self.action(Question::HaltAction, action, ActionCall::Halt, cx);
    }

    fn call_tree(tree: &mut RustTree<Self>) -> Status {
        rust_tree::call(tree)
    }
}
