//! The rows of `Trees`.

use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::query::preorder;
use super::{Effects, Formula, Location, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// The `node` cell.
    pub at: Location,
    pub children: Vec<Node>,
}

/// Counts and durations are ints, and weights floats. Counts and weights are over stats.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NodeKind {
    Condition(Formula),
    Action(usize),
    Subtree(usize),
    Wait(Formula),
    Set(Effects),
    Sequence,
    Selector,
    /// One weight for each child, or none for equal weights.
    RandomSelector(Vec<Formula>),
    RandomSequence,
    ReactiveSequence,
    ReactiveSelector,
    Dynamic(Formula),
    Parallel {
        success: Option<Formula>,
        failure: Option<Formula>,
    },
    Invert,
    ForceSuccess,
    ForceFailure,
    Repeat(Option<Formula>),
    Retry(Option<Formula>),
    Timeout(Formula),
    Cooldown(Formula),
    Forced,
}

impl NodeKind {
    /// As the `node` column spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Condition(_) => "Condition",
            Self::Action(_) => "Action",
            Self::Subtree(_) => "Subtree",
            Self::Wait(_) => "Wait",
            Self::Set(_) => "Set",
            Self::Sequence => "Sequence",
            Self::Selector => "Selector",
            Self::RandomSelector(_) => "RandomSelector",
            Self::RandomSequence => "RandomSequence",
            Self::ReactiveSequence => "ReactiveSequence",
            Self::ReactiveSelector => "ReactiveSelector",
            Self::Dynamic(_) => "Dynamic",
            Self::Parallel { .. } => "Parallel",
            Self::Invert => "Invert",
            Self::ForceSuccess => "ForceSuccess",
            Self::ForceFailure => "ForceFailure",
            Self::Repeat(_) => "Repeat",
            Self::Retry(_) => "Retry",
            Self::Timeout(_) => "Timeout",
            Self::Cooldown(_) => "Cooldown",
            Self::Forced => "Forced",
        }
    }
}

impl Node {
    /// This node and all below it, in sheet order, without looking into subtrees.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        preorder(self, |node| &node.children)
    }

    /// The action or tree that it names.
    pub fn step(&self) -> Option<Step> {
        if let NodeKind::Action(action) = self.kind {
            return Some(Step::Action(action));
        }
        if let NodeKind::Subtree(tree) = self.kind { Some(Step::Tree(tree)) } else { None }
    }

    pub fn is_reactive(&self) -> bool {
        matches!(self.kind, NodeKind::ReactiveSequence | NodeKind::ReactiveSelector)
    }

    pub fn formulas(&self) -> Vec<&Formula> {
        use NodeKind::*;
        match &self.kind {
            Condition(formula) | Wait(formula) | Dynamic(formula) | Timeout(formula) | Cooldown(formula) => {
                vec![formula]
            }
            RandomSelector(weights) => weights.iter().collect(),
            Parallel { success, failure } => success.iter().chain(failure).collect(),
            Repeat(count) | Retry(count) => count.iter().collect(),
            Action(_) | Subtree(_) | Set(_) | Sequence | Selector | RandomSequence | ReactiveSequence
            | ReactiveSelector | Invert | ForceSuccess | ForceFailure | Forced => Vec::new(),
        }
    }
}
