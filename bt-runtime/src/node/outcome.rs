//! What a node answers to a tick.

use bt_rules::Status;

/// A [`Status`], with what a running node needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<R> {
    /// It finished and did its job.
    Success,
    /// It finished and didn't.
    Failure,
    /// The parent hands this to the node's next tick, or halts it.
    Running(R),
}

impl<R> Outcome<R> {
    /// `Success` or `Failure`.
    #[inline]
    pub fn finished(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }

    /// The answer alone.
    #[inline]
    pub fn status(&self) -> Status {
        match self {
            Self::Success => Status::Success,
            Self::Failure => Status::Failure,
            Self::Running(_) => Status::Running,
        }
    }
}

/// Passes a child's outcome on, wrapping its run. A method with a closure would cost three more functions to compile
/// for every node of every tree.
macro_rules! lift {
    ($outcome:expr, $run:ident => $wrapped:expr) => {
        match $outcome {
            $crate::node::Outcome::Success => $crate::node::Outcome::Success,
            $crate::node::Outcome::Failure => $crate::node::Outcome::Failure,
            $crate::node::Outcome::Running($run) => $crate::node::Outcome::Running($wrapped),
        }
    };
}

/// Gives an outcome back, having noted it if the tick is traced.
macro_rules! answer {
    ($replaced:ident, $cx:ident, $at:expr, $outcome:expr) => {{
        let outcome: $crate::node::Outcome<_> = $outcome;
        if $replaced::TRACED {
            $cx.note(true, $at, $crate::trace::Finding::Answered(outcome.status()));
        }
        outcome
    }};
}

pub(crate) use answer;
pub(crate) use lift;
