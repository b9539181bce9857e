//! Pattern tables: choosing a row, and interrupting the one that runs.

use super::branch::{Branch, Replaced, State};
use super::host::Host;
use super::program::Row;
use super::tick::Tick;
use crate::Status;
use crate::math::others_due;
use crate::model::Interrupt;
use crate::random::Lottery;
use crate::trace::{Finding, Obstacle};

impl<H: Host> Tick<'_, H> {
    pub fn table(&mut self, table: usize, run: Branch, old: &Replaced) -> Status {
        let mut next = None;
        match self.runs[run.range()].first().and_then(|run| Some((run.node, self.program.row(run.node)?))) {
            None => self.forget(table),
            Some((node, row)) => match self.review(table, row, run) {
                Some((finding, successor)) => {
                    self.note(node, finding);
                    self.halt(run);
                    next = successor;
                }
                None => {
                    let status = self.node(node, run, old);
                    // The root leaves no empty frame between two patterns.
                    if status == Status::Running || table != 0 {
                        return status;
                    }
                }
            },
        }
        let next = next.or_else(|| self.choose(table, None, false));
        let Some(next) = next.and_then(|position| self.program.children(table).nth(position)) else {
            return Status::Failure;
        };
        self.forget(table);
        for word in self.program.rows(table).filter_map(|(_, row)| row.no_repeat) {
            self.memory[word] = self.memory[word].saturating_sub(1);
        }
        self.node(next, Branch::IDLE, old)
    }

    pub fn row(&mut self, node: usize, row: &Row, run: Branch, old: &Replaced) -> Status {
        let state = self.state(run).cloned().unwrap_or_else(|| self.start_row(node, row));
        self.keeping(node, state, |this| this.sequence(node, Status::Success, run.below(), old))
    }

    /// Why the running pattern is halted, if it is, and the position of the row that is to follow it.
    fn review(&mut self, table: usize, running: &Row, run: Branch) -> Option<(Finding, Option<usize>)> {
        let (lock, pattern) = (self.lock(run), &running.pattern);
        if let Some(until) = lock {
            self.note(table, Finding::Locked { until });
        }
        match self.choose(table, Some(pattern.priority), lock.is_some()) {
            Some(winner) => Some((Finding::Interrupted, Some(winner))),
            None => (lock.is_none() && self.cell_holds(&pattern.cancel_when))
                .then_some((Finding::GaveUp, pattern.cancel_to)),
        }
    }

    /// The position of the row that starts. `running` is the priority of the pattern that it would interrupt.
    fn choose(&mut self, table: usize, running: Option<i32>, locked: bool) -> Option<usize> {
        let (mut best, mut lottery) = (i32::MIN, Lottery::default());
        for (position, (node, row)) in self.program.rows(table).enumerate() {
            let (priority, interrupt) = (row.pattern.priority, row.pattern.interrupt);
            let outranks = running.is_none_or(|running| priority > running && interrupt != Interrupt::Never);
            let competes = priority >= best && outranks;
            if !competes && !H::TRACED {
                continue;
            }
            let remembered = self.word(row.remembered) != 0;
            let obstacle = if remembered { None } else { self.obstacle(row, running.is_some()) };
            self.note(node, obstacle.map_or(Finding::Ready { remembered }, Finding::Blocked));
            if !competes || obstacle.is_some() {
                continue;
            }
            if locked && interrupt != Interrupt::Forced {
                self.set_word(row.remembered, 1);
                continue;
            }
            if priority > best {
                (best, lottery) = (priority, Lottery::default());
            }
            // A remembered row stays ready even if its weight has since dropped to 0.
            let weight = self.factor(row.pattern.weight.as_ref()).max(f32::MIN_POSITIVE);
            lottery.offer(position, weight, || self.draw_at(node));
        }
        lottery.winner
    }

    /// Why the row isn't ready.
    fn obstacle(&mut self, row: &Row, running: bool) -> Option<Obstacle> {
        let (pattern, now) = (&row.pattern, self.cx.now);
        let cooldown_end = pattern.cooldown_group.map_or(self.word(row.cooldown_end), |it| self.cooldown_groups[it]);
        if self.program.count(&pattern.uses).is_some_and(|uses| self.word(row.starts) >= uses) {
            Some(Obstacle::Uses)
        } else if let others @ 1.. = others_due(self.word(row.no_repeat), running) {
            Some(Obstacle::NoRepeat { others })
        } else if now < cooldown_end {
            Some(Obstacle::Cooldown { until: cooldown_end })
        } else if now < self.word(row.delay_end) {
            Some(Obstacle::FirstDelay { until: self.word(row.delay_end) })
        } else if pattern.when.is_some() && !self.cell_holds(&pattern.when) {
            Some(Obstacle::When)
        } else if self.cell_holds(&pattern.cancel_when) {
            Some(Obstacle::CancelWhen)
        } else if self.factor(pattern.weight.as_ref()) > 0.0 {
            None
        } else {
            Some(Obstacle::Weight)
        }
    }

    fn start_row(&mut self, node: usize, row: &Row) -> State {
        self.note(node, Finding::Started);
        let (program, pattern) = (self.program, &row.pattern);
        if let Some(cooldown) = &pattern.cooldown {
            let end = self.timer(cooldown);
            self.set_word(row.cooldown_end, end);
            if let Some(group) = pattern.cooldown_group {
                self.cooldown_groups[group] = end;
            }
        }
        self.set_word(row.starts, self.word(row.starts).saturating_add(1));
        self.set_word(row.no_repeat, program.count(&pattern.no_repeat).unwrap_or(0) + 1);
        State::row(program, row, self.cx.now)
    }

    fn forget(&mut self, table: usize) {
        self.program.rows(table).for_each(|(_, row)| self.set_word(row.remembered, 0));
    }

    fn word(&self, word: Option<usize>) -> u32 {
        word.map_or(0, |word| self.memory[word])
    }

    fn set_word(&mut self, word: Option<usize>, value: u32) {
        if let Some(word) = word {
            self.memory[word] = value;
        }
    }
}
