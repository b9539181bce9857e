//! Pattern tables: choosing a row, and interrupting the one that runs.

use alloc::sync::Arc;

use super::branch::{Branch, Replaced, State};
use super::host::Host;
use super::kind::{Row, Table};
use super::tick::Tick;
use super::variables::Blackboard;
use crate::Status;
use crate::math::others_due;
use crate::model::Interrupt;
use crate::random::Lottery;
use crate::trace::{Finding, Obstacle};

type Rows = [Arc<Row>];

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    #[inline(never)]
    pub fn table(&mut self, table: usize, Table { rows }: &Table, run: Branch, old: &Replaced) -> Status {
        let mut next = None;
        match self.out.runs[run.range()].first().and_then(|run| self.program.row(run.node())) {
            None => self.forget(rows),
            Some(row) => match self.review(table, rows, row, run) {
                Some((finding, successor)) => {
                    self.note(row.node, finding);
                    self.halt(run);
                    next = successor;
                }
                None => {
                    let status = self.row(row, run, old);
                    // The root leaves no empty frame between two patterns.
                    if status == Status::Running || table != 0 || self.cx.is_leaving {
                        return status;
                    }
                }
            },
        }
        self.start_next(rows, next, old)
    }

    #[inline(always)]
    fn row(&mut self, row: &Row, run: Branch, old: &Replaced) -> Status {
        let state = self.state(run).unwrap_or_else(|| self.start_row(row));
        let status = self.keeping(row.node, state, |this| this.resume(row.node, Status::Success, run.below(), old));
        self.note(row.node, Finding::Answered(status));
        status
    }

    /// Starts the row at the position `next`, or else the best that is ready.
    #[inline(never)]
    fn start_next(&mut self, rows: &Rows, next: Option<usize>, old: &Replaced) -> Status {
        let Some(next) = next.or_else(|| self.choose(rows, None, Branch::IDLE)) else { return Status::Failure };
        self.forget(rows);
        for (word, _) in rows.iter().filter_map(|row| row.no_repeat) {
            self.memory[word] = self.memory[word].saturating_sub(1);
        }
        self.row(&rows[next], Branch::IDLE, old)
    }

    /// Why the running pattern is halted, if it is, and the position of the row that is to follow it.
    #[inline(always)]
    fn review(&mut self, table: usize, rows: &Rows, running: &Row, run: Branch) -> Option<(Finding, Option<usize>)> {
        if H::TRACED
            && let Some(until) = self.lock(run)
        {
            self.note(table, Finding::Locked { until });
        }
        match self.choose(if H::TRACED { rows } else { &rows[..running.rivals] }, Some(running.priority), run) {
            Some(winner) => Some((Finding::Interrupted, Some(winner))),
            None => {
                (running.cancel_when.is_some() && self.lock(run).is_none() && self.cell_holds(&running.cancel_when))
                    .then_some((Finding::GaveUp, running.cancel_to))
            }
        }
    }

    /// The position of the row that starts. `running` is the priority of the pattern that it would interrupt in `run`.
    #[inline(always)]
    fn choose(&mut self, rows: &Rows, running: Option<i32>, run: Branch) -> Option<usize> {
        let (mut best, mut lottery) = (i32::MIN, Lottery::default());
        for (position, row) in rows.iter().enumerate() {
            let outranks = running.is_none_or(|running| row.priority > running && row.interrupt != Interrupt::Never);
            let competes = outranks && row.priority >= best;
            if !competes && !H::TRACED {
                continue;
            }
            let remembered = row.remembered.is_some_and(|word| self.memory[word] != 0);
            let obstacle = if remembered { None } else { self.obstacle(row, running.is_some()) };
            self.note(row.node, obstacle.map_or(Finding::Ready { remembered }, Finding::Blocked));
            if !competes || obstacle.is_some() {
                continue;
            }
            if row.interrupt != Interrupt::Forced && self.lock(run).is_some() {
                row.remembered.inspect(|&word| self.memory[word] = 1);
                continue;
            }
            if row.priority > best {
                (best, lottery) = (row.priority, Lottery::default());
            }
            // A remembered row stays ready even if its weight has since dropped to 0.
            let weight = self.factor(row.weight.as_ref()).max(f32::MIN_POSITIVE);
            lottery.offer(position, weight, || self.draw_at(row.node));
        }
        lottery.winner
    }

    /// Why the row isn't ready.
    #[inline(always)]
    fn obstacle(&mut self, row: &Row, running: bool) -> Option<Obstacle> {
        if row.has_limits
            && let Some(limit) = self.limit(row, running)
        {
            Some(limit)
        } else if row.when.as_ref().is_some_and(|when| !self.holds(when)) {
            Some(Obstacle::When)
        } else if self.cell_holds(&row.cancel_when) {
            Some(Obstacle::CancelWhen)
        } else if self.factor(row.weight.as_ref()) > 0.0 {
            None
        } else {
            Some(Obstacle::Weight)
        }
    }

    #[inline(always)]
    fn limit(&self, row: &Row, running: bool) -> Option<Obstacle> {
        let own = || row.cooldown_end.map_or(0, |word| self.memory[word]);
        if row.uses.is_some_and(|(starts, uses)| self.memory[starts] >= uses) {
            Some(Obstacle::Uses)
        } else if let Some(others @ 1..) = row.no_repeat.map(|(word, _)| others_due(self.memory[word], running)) {
            Some(Obstacle::NoRepeat { others })
        } else if let until = row.cooldown_group.map_or_else(own, |group| self.cx.variables.cooldown(group))
            && self.cx.now < until
        {
            Some(Obstacle::Cooldown { until })
        } else {
            let until = self.memory[row.first_delay.as_ref()?.0];
            (self.cx.now < until).then_some(Obstacle::FirstDelay { until })
        }
    }

    fn start_row(&mut self, row: &Row) -> State {
        self.note(row.node, Finding::Started);
        if let Some(cooldown) = &row.cooldown {
            let end = self.timer(cooldown);
            row.cooldown_end.inspect(|&word| self.memory[word] = end);
            row.cooldown_group.inspect(|&group| self.cx.variables.set_cooldown(group, end));
        }
        row.uses.inspect(|&(word, _)| self.memory[word] = self.memory[word].saturating_add(1));
        row.no_repeat.inspect(|&(word, others)| self.memory[word] = others + 1);
        State::row(row, self.cx.now)
    }

    fn forget(&mut self, rows: &Rows) {
        rows.iter().filter_map(|row| row.remembered).for_each(|word| self.memory[word] = 0);
    }
}
