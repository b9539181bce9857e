//! What an interpreted tick gives out, and what it asks of the program around it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::rust_tree::{RustMemory, RustTree, TreeCall};
use crate::Status;
use crate::eval::operate;
use crate::model::{Assignment, Constant, Model, Operator, Scope, Variable};
use crate::trace::Finding;

/// The runtime's `EventKind`, with indexes into the model. Recordings store this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Start { action: usize },
    Mark { action: usize, frame: u32, mark: usize },
    Done { action: usize, frame: u32 },
    Fail { action: usize, frame: u32 },
    Cancel { action: usize, frame: u32 },
    Despawn,
    Speed { action: usize, percent: u16 },
    Sync { word: u16, bits: u32 },
}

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
}

/// What a node found.
pub struct Note<'a> {
    pub node: usize,
    pub finding: Finding,
    pub variables: &'a [Constant],
    /// The length of [`Output::events`], which has none of this tick's [`Event::Sync`]s yet.
    pub events: usize,
}

/// Answers for what a game writes in Rust. By default no condition holds, and actions and trees never end by themselves.
#[expect(unused_variables, reason = "the defaults show the names that an implementation would use")]
pub trait Host: Sized {
    /// Whether it takes notes.
    const TRACED: bool = false;

    fn note(&mut self, note: Note) {}

    /// It may be asked more or less often than the compiled tree would ask it.
    fn condition(&mut self, condition: usize, cx: &Context) -> bool {
        false
    }

    fn start_action(&mut self, action: usize, cx: &mut Context) {}

    fn tick_action(&mut self, action: usize, frame: u32, cx: &mut Context) -> Status {
        Status::Running
    }

    fn halt_action(&mut self, action: usize, cx: &mut Context) {}

    /// `frame` counts ticks since the tree started.
    fn tick_tree(&mut self, tree: usize, frame: u32, cx: &mut Context) -> Status {
        Status::Running
    }

    fn halt_tree(&mut self, tree: usize, cx: &mut Context) {}

    /// In place of those two, for a host whose trees play actions. Only a tick's status counts.
    fn call_tree(tree: &mut RustTree<Self>) -> Status {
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

impl Host for () {}

/// What Rust sees of an agent in the middle of a tick.
pub struct Context<'a> {
    /// That of the program which the agent plays at this moment.
    pub model: &'a Model,
    pub seed: u32,
    pub now: u32,
    /// See [`nested_round`](crate::random::nested_round).
    pub round: u32,
    pub despawning: bool,
    pub(super) variables: &'a mut [Constant],
    pub(super) declared: &'a [Variable],
    /// The pack's value of each `group` variable that Rust has set on this tick.
    pub(super) pack_values: BTreeMap<usize, Constant>,
    pub(super) rust_memory: &'a mut RustMemory,
}

impl Context<'_> {
    pub fn variables(&self) -> &[Constant] {
        self.variables
    }

    /// A change to a `group` variable becomes a [`Write`] when the tick ends.
    pub fn set(&mut self, variable: usize, value: Constant) {
        let old = core::mem::replace(&mut self.variables[variable], value);
        if self.declared[variable].scope == Scope::Group {
            self.pack_values.entry(variable).or_insert(old);
        }
    }
}
