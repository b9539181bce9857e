//! What an interpreted tick gives out, and what it asks of the program around it.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::branch::Run;
use super::program::Program;
use super::rust_tree::{RustTree, TreeCall};
use super::variables::{Blackboard, Variables};
use crate::eval::operate;
use crate::model::{Assignment, Constant, Operator};
use crate::trace::Finding;
use crate::{Event, Status};

/// A write to a `group` variable, put off until the whole pack has ticked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Write {
    pub variable: usize,
    pub how: Assignment,
    pub value: Constant,
}

impl Write {
    pub fn apply(self, variables: &mut [Constant]) {
        let variable = &mut variables[self.variable];
        let result = match self.how {
            Assignment::Set => None,
            Assignment::Add => operate(Operator::Add, *variable, self.value),
            Assignment::Subtract => operate(Operator::Subtract, *variable, self.value),
        };
        *variable = result.unwrap_or(self.value);
    }
}

/// What ticks append to.
#[derive(Debug, Default)]
pub struct Output {
    pub events: Vec<Event>,
    pub writes: Vec<Write>,
    /// In the middle of a tick: what the last one left running, and after it what this one does. A node that finishes
    /// leaves nothing here.
    pub(super) runs: Vec<Run>,
}

/// What a node found.
pub struct Note<'a, B = Variables> {
    pub node: usize,
    pub finding: Finding,
    pub variables: &'a B,
    /// The length of [`Output::events`], which has none of this tick's [`Event::Sync`]s yet.
    pub events: usize,
}

/// Answers for what a game writes in Rust. By default no condition holds, and actions and trees never end by themselves.
#[expect(unused_variables, reason = "the defaults show the names that an implementation would use")]
pub trait Host<B: Blackboard = Variables>: Sized {
    /// Whether it takes notes.
    const TRACED: bool = false;

    fn note(&mut self, note: Note<B>) {}

    /// It may be asked more or less often than the compiled tree would ask it.
    fn condition(&mut self, condition: usize, cx: &Context<B>) -> bool {
        false
    }

    fn start_action(&mut self, action: usize, cx: &mut Context<B>) {}

    fn tick_action(&mut self, action: usize, frame: u32, cx: &mut Context<B>) -> Status {
        Status::Running
    }

    fn halt_action(&mut self, action: usize, cx: &mut Context<B>) {}

    /// `frame` counts ticks since the tree started.
    fn tick_tree(&mut self, tree: usize, frame: u32, cx: &mut Context<B>) -> Status {
        Status::Running
    }

    fn halt_tree(&mut self, tree: usize, cx: &mut Context<B>) {}

    /// In place of those two, for a host whose trees play actions. Only a tick's status counts.
    fn call_tree(tree: &mut RustTree<B, Self>) -> Status {
        let (index, call) = (tree.index, tree.call);
        let (host, cx) = tree.parts();
        match call {
            TreeCall::Tick { frame } => return host.tick_tree(index, frame, cx),
            TreeCall::Halt => host.halt_tree(index, cx),
            TreeCall::Lock | TreeCall::Reset(_) => {}
        }
        Status::Running
    }
}

impl<B: Blackboard> Host<B> for () {}

/// What Rust sees of an agent in the middle of a tick.
pub struct Context<'a, B = Variables> {
    pub program: &'a Program,
    pub seed: u32,
    pub now: u32,
    /// See [`nested_round`](crate::random::nested_round).
    pub round: u32,
    pub despawning: bool,
    /// Whether the agent only plays out its locks. Nothing then follows a node that ends, except in a locked pattern.
    pub is_leaving: bool,
    pub variables: &'a mut B,
}

impl<'a, B> Context<'a, B> {
    #[inline]
    pub fn new(program: &'a Program, seed: u32, now: u32, variables: &'a mut B) -> Self {
        Self { program, seed, now, round: 0, despawning: false, is_leaving: false, variables }
    }
}
