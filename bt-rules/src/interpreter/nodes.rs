//! The rows of `Trees`. Each takes the branch that it left running on the last tick, and what an action would replace.

use super::branch::{Branch, Replaced, Run, State};
use super::host::Host;
use super::program::Kind;
use super::tick::Tick;
use crate::Status::{self, Failure, Running, Success};
use crate::model::{Expr, Formula, NodeKind};
use crate::random::{Lottery, nested_round};
use crate::trace::{Finding, Obstacle};

impl<H: Host> Tick<'_, H> {
    #[inline(always)]
    pub fn node(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        // Most nodes that a tick reaches fail at their first condition.
        if !H::TRACED
            && !run.is_running()
            && let Some(guard) = &self.program.nodes[node].guard
        {
            let holds = self.holds(&guard.condition);
            if !holds || guard.is_whole_node {
                return Status::finished(holds);
            }
        }
        self.any_node(node, run, old)
    }

    fn any_node(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        let entry = &self.program.nodes[node];
        let status = match &entry.kind {
            _ if !run.is_running() && entry.condition.as_ref().is_some_and(|it| !self.holds(it)) => {
                self.note(node, Finding::Omitted);
                Success
            }
            Kind::Node(kind) => self.sheet_node(node, kind, run, old),
            Kind::Action(action, timing) => self.action(node, *action, timing, run, old),
            Kind::Table => self.table(node, run, old),
            Kind::Row(row) => self.row(node, row, run, old),
            Kind::Rust => self.tick_rust(node, run, old),
        };
        self.note(node, Finding::Answered(status));
        status
    }

    /// Ticks what is below `node`, and keeps `state` for the next tick if that runs on.
    #[inline]
    pub fn keeping(&mut self, node: usize, state: State, tick: impl FnOnce(&mut Self) -> Status) -> Status {
        self.runs.push(Run { node, state });
        let status = tick(self);
        if status != Running {
            self.runs.pop();
        }
        status
    }

    /// Resumes at the running child, and moves on while children answer `pass`.
    pub fn sequence(&mut self, node: usize, pass: Status, mut run: Branch, old: &Replaced) -> Status {
        let first = self.running_child(node, run).map_or(node + 1, |(_, child)| child);
        for child in self.program.siblings(first, node) {
            let status = self.node(child, core::mem::take(&mut run), old);
            if status != pass {
                return status;
            }
        }
        pass
    }

    #[inline]
    fn sheet_node(&mut self, node: usize, kind: &NodeKind, run: Branch, old: &Replaced) -> Status {
        let mut mapped = |after_success, after_failure| match self.node(node + 1, run, old) {
            Success => after_success,
            Failure => after_failure,
            Running => Running,
        };
        match kind {
            NodeKind::Forced => mapped(Success, Failure),
            NodeKind::Invert => mapped(Failure, Success),
            NodeKind::ForceSuccess => mapped(Success, Success),
            NodeKind::ForceFailure => mapped(Failure, Failure),
            NodeKind::Condition(condition) => Status::finished(self.holds(&condition.value)),
            NodeKind::Set(effects) => {
                self.effects(effects);
                Success
            }
            NodeKind::Wait(ticks) => {
                let end = self.number(run).unwrap_or_else(|| self.timer(ticks));
                self.keeping(node, State::Number(end), |this| if this.cx.now < end { Running } else { Success })
            }
            NodeKind::Sequence => self.sequence(node, Success, run, old),
            NodeKind::Selector => self.sequence(node, Failure, run, old),
            NodeKind::RandomSequence => self.random(node, Success, &[], run, old),
            NodeKind::RandomSelector(weights) => self.random(node, Failure, weights, run, old),
            NodeKind::ReactiveSequence => self.reactive(node, Success, run, old),
            NodeKind::ReactiveSelector => self.reactive(node, Failure, run, old),
            NodeKind::Dynamic(condition) => self.dynamic(node, &condition.value, run, old),
            NodeKind::Parallel { success, failure } => self.parallel(node, success, failure, run, old),
            NodeKind::Repeat(rounds) => self.repeat(node, Success, rounds, run, old),
            NodeKind::Retry(rounds) => self.repeat(node, Failure, rounds, run, old),
            NodeKind::Timeout(ticks) => self.timeout(node, ticks, run, old),
            NodeKind::Cooldown(ticks) => self.cooldown(node, ticks, run, old),
            NodeKind::Action(_) | NodeKind::Subtree(_) => unreachable!("a program has these expanded"),
        }
    }

    #[inline(never)]
    fn random(&mut self, node: usize, pass: Status, weights: &[Formula], run: Branch, old: &Replaced) -> Status {
        let mut tried = if let Some(&State::Tried(tried)) = self.state(run) { tried } else { 0 };
        let mut run = run.below();
        loop {
            let Some((position, child)) =
                self.running_child(node, run).or_else(|| self.draw_child(node, weights, tried))
            else {
                return pass;
            };
            tried |= 1 << position;
            let status =
                self.keeping(node, State::Tried(tried), |this| this.node(child, core::mem::take(&mut run), old));
            if status != pass {
                return status;
            }
        }
    }

    fn draw_child(&mut self, node: usize, weights: &[Formula], tried: u64) -> Option<(usize, usize)> {
        let (mut lottery, mut children) = (Lottery::default(), self.program.children(node).enumerate());
        for (position, _) in children.clone().filter(|(position, _)| tried >> position & 1 == 0) {
            let weight = self.factor(weights.get(position));
            if weight > 0.0 {
                lottery.offer(position, weight, || self.draw_at(node + 1).fork(tried));
            }
        }
        children.nth(lottery.winner?)
    }

    fn reactive(&mut self, node: usize, pass: Status, run: Branch, old: &Replaced) -> Status {
        let (program, replaced) = (self.program, Replaced { later: run.into(), outer: Some(old) });
        let (running, lock) = (self.running_child(node, run).map(|(_, child)| child), self.lock(run));
        for child in program.children(node) {
            let own = if Some(child) == running { replaced.later.take() } else { Branch::IDLE };
            if let Some(until) = lock
                && replaced.later.get().is_running()
                && !matches!(&program.nodes[child].kind, Kind::Node(kind) if matches!(**kind, NodeKind::Forced))
            {
                self.note(child, Finding::Skipped { until });
                continue;
            }
            let status = self.node(child, own, &replaced);
            if status != pass {
                self.halt(replaced.later.take());
                return status;
            }
        }
        pass
    }

    #[inline(never)]
    fn dynamic(&mut self, node: usize, condition: &Expr, run: Branch, old: &Replaced) -> Status {
        let running = self.running_child(node, run).map(|(_, child)| child);
        let child = match self.lock(run).zip(running) {
            Some((until, running)) => {
                self.note(node, Finding::Locked { until });
                running
            }
            None => {
                let holds = self.holds(condition);
                self.note(node, Finding::Picked(holds));
                if holds { self.program.nodes[node + 1].end } else { node + 1 }
            }
        };
        if Some(child) == running {
            return self.node(child, run, old);
        }
        self.halt(run);
        self.node(child, Branch::IDLE, old)
    }

    #[inline(never)]
    fn repeat(&mut self, node: usize, pass: Status, rounds: &Option<Formula>, run: Branch, old: &Replaced) -> Status {
        let (rounds, mut round, mut run) = (self.program.count(rounds), self.number(run).unwrap_or(0), run.below());
        while run.is_running() || rounds.is_none_or(|rounds| round < rounds) {
            let (outer, begins) = (self.cx.round, !run.is_running());
            self.cx.round = nested_round(outer, if rounds.is_some() { round } else { begins.into() });
            let status = self.keeping(node, State::Number(round), |this| {
                match this.node(node + 1, core::mem::take(&mut run), old) {
                    // With no count, a round that took no time leaves the next to the following tick.
                    status if status == pass && begins && rounds.is_none() => Running,
                    status => status,
                }
            });
            self.cx.round = outer;
            if status != pass {
                return status;
            }
            round = round.saturating_add(1);
        }
        pass
    }

    #[inline(never)]
    fn timeout(&mut self, node: usize, ticks: &Formula, run: Branch, old: &Replaced) -> Status {
        let end = self.number(run).unwrap_or_else(|| self.timer(ticks));
        if self.cx.now >= end {
            let Some(until) = self.lock(run) else {
                self.halt(run);
                return Failure;
            };
            self.note(node, Finding::Locked { until });
        }
        self.keeping(node, State::Number(end), |this| this.node(node + 1, run.below(), old))
    }

    fn cooldown(&mut self, node: usize, ticks: &Formula, run: Branch, old: &Replaced) -> Status {
        let word = self.program.nodes[node].word;
        if !run.is_running() && self.cx.now < self.memory[word] {
            self.note(node, Finding::Blocked(Obstacle::Cooldown { until: self.memory[word] }));
            return Failure;
        }
        let status = self.node(node + 1, run, old);
        if !run.is_running() && status != Failure {
            self.memory[word] = self.timer(ticks);
        }
        status
    }
}
