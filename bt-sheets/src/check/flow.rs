//! How each kind of node runs its children, which is all that the checks need to know of it.

use bt_rules::model::{Effects, Formula, Node, NodeKind, Step};

/// The two ends of a node, as indices.
pub(super) const FAILURE: usize = 0;
pub(super) const SUCCESS: usize = 1;

#[derive(Clone, Copy)]
pub(super) enum Flow<'a> {
    Test(&'a Formula),
    Play(Step),
    Wait(&'a Formula),
    Set(&'a Effects),
    /// Tries its children in turn while they end with `go_on`.
    Series {
        go_on: usize,
        order: Order,
    },
    /// Runs the second child if the condition holds, and else the first.
    Branch(&'a Formula),
    Parallel,
    /// What it ends with, for each end of its child.
    Map([usize; 2]),
    /// Runs its child again while that ends with `go_on`.
    Loop {
        go_on: usize,
        count: Option<&'a Formula>,
    },
    Timeout,
    Cooldown,
    Forced,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Fixed,
    /// From the first child on every tick.
    Reactive,
    Shuffled,
    /// Shuffled, and without the children of weight 0.
    Weighted,
}

impl<'a> Flow<'a> {
    pub fn of(node: &'a Node) -> Self {
        let series = |go_on, order| Self::Series { go_on, order };
        match &node.kind {
            NodeKind::Condition(condition) => Self::Test(condition),
            NodeKind::Action(action) => Self::Play(Step::Action(*action)),
            NodeKind::Subtree(tree) => Self::Play(Step::Tree(*tree)),
            NodeKind::Wait(ticks) => Self::Wait(ticks),
            NodeKind::Set(effects) => Self::Set(effects),
            NodeKind::Sequence => series(SUCCESS, Order::Fixed),
            NodeKind::Selector => series(FAILURE, Order::Fixed),
            NodeKind::RandomSequence => series(SUCCESS, Order::Shuffled),
            NodeKind::RandomSelector(_) => series(FAILURE, Order::Weighted),
            NodeKind::ReactiveSequence => series(SUCCESS, Order::Reactive),
            NodeKind::ReactiveSelector => series(FAILURE, Order::Reactive),
            NodeKind::Dynamic(condition) => Self::Branch(condition),
            NodeKind::Parallel { .. } => Self::Parallel,
            NodeKind::Invert => Self::Map([SUCCESS, FAILURE]),
            NodeKind::ForceSuccess => Self::Map([SUCCESS; 2]),
            NodeKind::ForceFailure => Self::Map([FAILURE; 2]),
            NodeKind::Repeat(count) => Self::Loop { go_on: SUCCESS, count: count.as_ref() },
            NodeKind::Retry(count) => Self::Loop { go_on: FAILURE, count: count.as_ref() },
            NodeKind::Timeout(_) => Self::Timeout,
            NodeKind::Cooldown(_) => Self::Cooldown,
            NodeKind::Forced => Self::Forced,
        }
    }
}
