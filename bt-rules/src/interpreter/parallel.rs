//! The `Parallel` node.

use super::branch::{Branch, Replaced, Run, State};
use super::host::Host;
use super::tick::Tick;
use super::variables::Blackboard;
use crate::Status;
use crate::trace::Finding;

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    #[inline(never)]
    pub fn parallel(&mut self, node: usize, [success, failure]: [u32; 2], run: Branch, old: &Replaced) -> Status {
        let (program, count) = (self.program, self.program.nodes[node].children as u32);
        let result = |successes: u8, failures: u8| match (u32::from(successes), u32::from(failures)) {
            (successes, _) if successes >= success => Some(Status::Success),
            (_, failures) => {
                (failures >= failure || count < success.saturating_add(failures)).then_some(Status::Failure)
            }
        };
        let (mut successes, mut failures) =
            if let Some(State::Score(s, f)) = self.state(run) { (s, f) } else { (0, 0) };
        let mut decided = result(successes, failures).filter(|_| run.is_running());
        let (own, mut unticked, mut children) = (self.out.runs.len(), run.below(), program.children(node));
        self.out.runs.push(Run::new(node, State::Score(successes, failures)));
        while decided.is_none()
            && let Some(child) = children.next()
        {
            let branch = unticked.take_before(program.nodes[child].end, &self.out.runs);
            if branch.is_running() || !run.is_running() {
                match self.node(child, branch, old) {
                    Status::Success => successes = successes.saturating_add(1),
                    Status::Failure => failures = failures.saturating_add(1),
                    Status::Running => {}
                }
                decided = result(successes, failures);
            }
        }
        self.out.runs[own].state = State::Score(successes, failures);
        let Some(decided) = decided else { return Status::Running };
        self.halt_unlocked(node, Branch { start: own + 1, end: self.out.runs.len() }, unticked, old);
        if self.out.runs.len() > own + 1 {
            return Status::Running;
        }
        self.out.runs.pop();
        decided
    }

    /// Once the node has its result. A locked child plays on, unless it has had this tick already.
    #[inline(never)]
    fn halt_unlocked(&mut self, node: usize, mut ticked: Branch, mut unticked: Branch, old: &Replaced) {
        let (program, superseded) = (self.program, ticked.range());
        for (position, child) in (0..).zip(program.children(node)) {
            let end = program.nodes[child].end;
            let (ticked, unticked) =
                (ticked.take_before(end, &self.out.runs), unticked.take_before(end, &self.out.runs));
            let branch = if ticked.is_running() { ticked } else { unticked };
            let Some(until) = self.lock(branch) else {
                if branch.is_running() {
                    self.note(node, Finding::Halts { child: position });
                    self.halt(branch);
                }
                continue;
            };
            self.note(node, Finding::Locked { until });
            if ticked.is_running() {
                self.out.runs.extend_from_within(ticked.range());
            } else {
                self.node(child, unticked, old);
            }
        }
        self.out.runs.drain(superseded);
    }
}
