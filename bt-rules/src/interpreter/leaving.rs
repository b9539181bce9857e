//! The ticks of an agent that only plays out its locks, before it moves to other sheets.
//!
//! A branch can end while it is locked. If the tree then started the next, it might never be unlocked between two ticks.

use super::branch::{Branch, Replaced, Run, State};
use super::host::Host;
use super::tick::Tick;
use super::variables::Blackboard;
use crate::Status;

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    /// Ticks a running node.
    #[cold]
    pub fn resume_leaving(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        self.is_closed = false;
        let status = self.dispatch(node, run, old);
        self.is_closed = status != Status::Running && !self.is_in_locked_pattern();
        status
    }

    /// Such a pattern goes on to its next step.
    fn is_in_locked_pattern(&self) -> bool {
        let is_locked = |run: &Run| matches!(run.state, State::Row { locked_until, .. } if locked_until > self.cx.now);
        self.out.runs[self.earlier_runs..].iter().any(is_locked)
    }
}
