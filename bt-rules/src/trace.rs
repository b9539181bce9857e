//! What nodes say about their decisions when the simulator asks. A release build's tick has none of it.
//!
//! Nodes are numbered in preorder over the expanded tree. A subtree has no number besides its root's, a pattern table
//! is followed by its rows and each row by its steps, and a tree written in Rust is one node.

use crate::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The node was ticked. This follows the notes of its children.
    Answered(Status),
    /// A reactive node passed over this child, because a later one is locked until that tick at least.
    Skipped { until: u32 },
    /// What runs below this `Dynamic`, `Timeout`, decided `Parallel` or pattern table is locked until then at least.
    Locked { until: u32 },
    /// This pattern is ready. It may still be outranked, lose a draw, or have to wait.
    Ready { remembered: bool },
    /// This pattern is not ready, or this `Cooldown` fails.
    Blocked(Obstacle),
    /// This step's `if` is false, so it succeeds without running.
    Omitted,
    /// This `Dynamic` has tested its condition. It comes before the halt of the other branch.
    Picked(bool),
    /// This decided `Parallel` halts its child with this position. It comes just before that halt.
    Halts { child: u32 },
    /// This action doesn't start, because `despawn` has run. Its failure follows.
    Despawning,
    /// This pattern starts.
    Started,
    /// This running pattern is halted for one of higher priority.
    Interrupted,
    /// This running pattern is halted by its `cancel_when`.
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Cooldown {
        until: u32,
    },
    FirstDelay {
        until: u32,
    },
    Uses,
    /// This many other patterns have yet to end.
    NoRepeat {
        others: u32,
    },
    When,
    CancelWhen,
    Weight,
}
