//! What the game's Rust was asked, and what it did.

use alloc::vec::Vec;

use bt_rules::Status;
use bt_rules::interpreter::{Context, Event, Host, RustTree, TreeCall, Variables, Write};
use bt_rules::model::{Constant, Model};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub question: Question,
    /// Which condition, action or tree of the take's model was asked.
    pub index: usize,
    pub effects: Vec<Effect>,
    pub reply: Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Question {
    Condition,
    StartAction,
    TickAction,
    HaltAction,
    TickTree,
    HaltTree,
    LockOfTree,
    ResetTree,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Set(usize, Constant),
    Despawn,
    // Only trees have the rest.
    Event(Event),
    Share(Write),
    CooldownGroup { group: usize, until: u32 },
    LockedUntil(u32),
    Flags(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// Also a condition that holds.
    Success,
    Failure,
    /// Also a question that has no result.
    Running,
    /// A tree is about to start an action. What that replaces is halted, and another answer follows.
    Replacing,
}

impl Question {
    pub fn of_tree(call: TreeCall) -> Self {
        match call {
            TreeCall::Tick { .. } => Self::TickTree,
            TreeCall::Halt => Self::HaltTree,
            TreeCall::Lock => Self::LockOfTree,
            TreeCall::Reset(_) => Self::ResetTree,
        }
    }

    /// The name of the condition, action or tree.
    pub fn name(self, model: &Model, index: usize) -> Option<&str> {
        Some(match self {
            Self::Condition => &model.conditions.get(index)?.name,
            Self::StartAction | Self::TickAction | Self::HaltAction => &model.actions.get(index)?.name,
            _ => &model.trees.get(index)?.name,
        })
    }
}

impl Effect {
    pub fn apply(self, cx: &mut Context) {
        match self {
            Self::Set(variable, value) => cx.set(variable, value),
            Self::Despawn => cx.despawning = true,
            _ => {}
        }
    }

    pub fn apply_to_tree<H: Host>(self, tree: &mut RustTree<Variables, H>) {
        match self {
            Self::Set(..) | Self::Despawn => self.apply(tree.parts().1),
            Self::Event(event) => tree.out().events.push(event),
            Self::Share(write) => tree.out().writes.push(write),
            Self::CooldownGroup { group, until } => tree.parts().1.variables.cooldown_groups[group] = until,
            Self::LockedUntil(tick) => tree.run.locked_until = tick,
            Self::Flags(flags) => tree.run.flags = flags,
        }
    }
}

impl From<Status> for Reply {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }
}

impl From<Reply> for Status {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Success => Self::Success,
            Reply::Failure => Self::Failure,
            Reply::Running | Reply::Replacing => Self::Running,
        }
    }
}
