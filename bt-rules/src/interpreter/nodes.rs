//! The rows of `Trees`. Each takes the branch that it left running on the last tick, and what an action would replace.

use super::branch::{Branch, Replaced, Run, State};
use super::code::{Code, Statement};
use super::host::Host;
use super::kind::{Kind, Random, Repeat};
use super::tick::Tick;
use super::variables::Blackboard;
use crate::Status::{self, Failure, Running, Success};
use crate::random::{Lottery, nested_round};
use crate::trace::{Finding, Obstacle};

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    #[inline(always)]
    pub fn node(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        let status = match run.is_running() {
            true if self.cx.is_leaving => self.resume_leaving(node, run, old),
            true => self.dispatch(node, run, old),
            false => self.enter(node, old),
        };
        self.note(node, Finding::Answered(status));
        status
    }

    /// Ticks a node that isn't running.
    #[inline(never)]
    fn enter(&mut self, node: usize, old: &Replaced) -> Status {
        if self.is_closed {
            return Failure;
        }
        let entry = &self.program.nodes[node];
        // Most nodes that a tick reaches fail at their first condition.
        if !H::TRACED
            && let Some(guard) = &entry.guard
        {
            let holds = self.holds(&guard.condition);
            if !holds || guard.is_whole_node {
                return Status::finished(holds);
            }
        }
        if entry.condition.as_ref().is_some_and(|it| !self.holds(it)) {
            self.note(node, Finding::Omitted);
            return Success;
        }
        self.dispatch(node, Branch::IDLE, old)
    }

    /// Only a jump: no kind is inlined here, or has more arguments than there are registers for.
    #[inline(never)]
    pub fn dispatch(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        match self.program.nodes[node].kind {
            Kind::Table(ref rows) => self.table(node, rows, run, old),
            Kind::Row(_) => unreachable!("its table ticks it"),
            Kind::Action(ref action) => self.action(node, action, run, old),
            Kind::Rust => self.tick_rust(node, run, old),
            Kind::Condition(ref condition) => self.condition(condition),
            Kind::Set(ref effects) => self.set(effects),
            Kind::Wait(ref ticks) => self.wait(node, ticks, run),
            Kind::Sequence(pass) => self.sequence(node, pass, run, old),
            Kind::Random(ref random) => self.shuffle(node, random, run, old),
            Kind::Reactive(pass) => self.reactive(node, pass, run, old),
            Kind::Dynamic(ref condition) => self.dynamic(node, condition, run, old),
            Kind::Parallel { success, failure } => self.parallel(node, [success, failure], run, old),
            Kind::Repeat(ref repeat) => self.repeat(node, repeat, run, old),
            Kind::Timeout(ref ticks) => self.timeout(node, ticks, run, old),
            Kind::Cooldown(ref ticks) => self.cooldown(node, ticks, run, old),
            Kind::Map { after_success, after_failure } => self.map(node, [after_success, after_failure], run, old),
            Kind::Forced => self.map(node, [Success, Failure], run, old),
        }
    }

    /// Ticks what is below `node`, and keeps `state` for the next tick if that runs on.
    #[inline]
    pub fn keeping(&mut self, node: usize, state: State, tick: impl FnOnce(&mut Self) -> Status) -> Status {
        self.out.runs.push(Run::new(node, state));
        let status = tick(self);
        if status != Running {
            self.out.runs.pop();
        }
        status
    }

    /// Resumes at the running child, and moves on while children answer `pass`.
    #[inline(always)]
    pub fn resume(&mut self, node: usize, pass: Status, run: Branch, old: &Replaced) -> Status {
        let first = self.running_child(node, run).unwrap_or(node + 1);
        match self.node(first, run, old) {
            status if status == pass => self.move_on(node, first, pass, old),
            status => status,
        }
    }

    #[inline(never)]
    fn move_on(&mut self, node: usize, passed: usize, pass: Status, old: &Replaced) -> Status {
        let rest = self.program.siblings(passed, node).skip(1);
        rest.map(|child| self.node(child, Branch::IDLE, old)).find(|&status| status != pass).unwrap_or(pass)
    }

    #[inline(never)]
    fn sequence(&mut self, node: usize, pass: Status, run: Branch, old: &Replaced) -> Status {
        self.resume(node, pass, run, old)
    }

    #[inline(never)]
    fn condition(&mut self, condition: &Code) -> Status {
        Status::finished(self.holds(condition))
    }

    #[inline(never)]
    fn set(&mut self, effects: &[Statement]) -> Status {
        self.effects(effects);
        Success
    }

    #[inline(never)]
    fn map(&mut self, node: usize, [after_success, after_failure]: [Status; 2], run: Branch, old: &Replaced) -> Status {
        match self.node(node + 1, run, old) {
            Success => after_success,
            Failure => after_failure,
            Running => Running,
        }
    }

    #[inline(never)]
    fn wait(&mut self, node: usize, ticks: &Code, run: Branch) -> Status {
        let end = self.number(run).unwrap_or_else(|| self.timer(ticks));
        self.keeping(node, State::Number(end), |this| if this.cx.now < end { Running } else { Success })
    }

    #[inline(never)]
    fn shuffle(&mut self, node: usize, &Random { pass, ref weights }: &Random, run: Branch, old: &Replaced) -> Status {
        let mut tried = if let Some(State::Tried(tried)) = self.state(run) { u64::from_le_bytes(tried) } else { 0 };
        let mut run = run.below();
        while let Some(child) = self.running_child(node, run).or_else(|| self.draw_child(node, weights, tried)) {
            tried |= 1 << self.program.nodes[child].position;
            let state = State::Tried(tried.to_le_bytes());
            let status = self.keeping(node, state, |this| this.node(child, core::mem::take(&mut run), old));
            if status != pass {
                return status;
            }
        }
        pass
    }

    #[inline(never)]
    fn draw_child(&mut self, node: usize, weights: &[Code], tried: u64) -> Option<usize> {
        let mut lottery = Lottery::default();
        for position in (0..self.program.nodes[node].children).filter(|position| tried >> position & 1 == 0) {
            let weight = self.factor(weights.get(position));
            if weight > 0.0 {
                lottery.offer(position, weight, || self.draw_at(node + 1).fork(tried));
            }
        }
        self.program.children(node).nth(lottery.winner?)
    }

    #[inline(never)]
    fn reactive(&mut self, node: usize, pass: Status, run: Branch, old: &Replaced) -> Status {
        let (program, replaced) = (self.program, Replaced { later: run.into(), outer: Some(old) });
        let (running, lock) = (self.running_child(node, run), self.lock(run));
        for child in program.children(node) {
            let own = if Some(child) == running { replaced.later.take() } else { Branch::IDLE };
            if let Some(until) = lock
                && replaced.later.get().is_running()
                && !matches!(program.nodes[child].kind, Kind::Forced)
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
    fn dynamic(&mut self, node: usize, condition: &Code, run: Branch, old: &Replaced) -> Status {
        let running = self.running_child(node, run);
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
    fn repeat(&mut self, node: usize, &Repeat { pass, rounds }: &Repeat, run: Branch, old: &Replaced) -> Status {
        let (mut round, mut run) = (self.number(run).unwrap_or(0), run.below());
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
    fn timeout(&mut self, node: usize, ticks: &Code, run: Branch, old: &Replaced) -> Status {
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

    #[inline(never)]
    fn cooldown(&mut self, node: usize, ticks: &Code, run: Branch, old: &Replaced) -> Status {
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
