//! The rules of a pattern table in which no two priorities are the same.

use std::cmp::Reverse;

use bt_rules::model::{Interrupt, Pattern};
use bt_runtime::Status;

use super::mind::{MODEL, Mind};
use super::node::Node;

pub struct Table {
    rows: Vec<Row>,
    is_root: bool,
    /// The row, and the tick on which it began.
    running: Option<(usize, i64)>,
}

struct Row {
    pattern: &'static Pattern,
    steps: Node,
    timers: usize,
    remembered: bool,
}

impl Table {
    pub fn new(tree: usize, is_root: bool, mind: &mut Mind) -> Self {
        let rows = MODEL.trees[tree].patterns().iter().map(|pattern| Row {
            pattern,
            steps: Node::steps(&pattern.steps.value, mind),
            timers: mind.add_timers(tree, Some(pattern)),
            remembered: false,
        });
        Self { rows: rows.collect(), is_root, running: None }
    }

    pub fn tick(&mut self, mind: &mut Mind, mut replaced: Option<&mut Node>) -> Status {
        if let Some((current, _)) = self.running {
            let (pattern, locked) = (self.rows[current].pattern, self.is_locked(mind));
            if let Some(next) = self.interrupter(pattern.priority, locked, mind) {
                self.stop(mind);
                return self.start(Some(next), mind, replaced);
            }
            if !locked && mind.holds(&pattern.cancel_when) {
                self.stop(mind);
                return self.start(pattern.cancel_to.or_else(|| self.choose(mind)), mind, replaced);
            }
            let status = self.rows[current].steps.tick(mind, replaced.as_deref_mut());
            if status == Status::Running || !self.is_root {
                return status;
            }
            self.stop(mind);
        }
        self.start(self.choose(mind), mind, replaced)
    }

    pub fn halt(&mut self, mind: &mut Mind) {
        self.stop(mind);
        if !self.is_root {
            self.forget();
        }
    }

    pub fn is_locked(&self, mind: &Mind) -> bool {
        self.running.is_some_and(|(current, began)| {
            let row = &self.rows[current];
            row.steps.is_locked(mind) || mind.now - began < mind.int(&row.pattern.min_frames).unwrap_or(0)
        })
    }

    /// Highest priority first.
    fn ready(&self, mind: &Mind) -> Vec<usize> {
        let mut ready: Vec<_> = (0..self.rows.len()).filter(|&index| self.rows[index].is_ready(mind)).collect();
        ready.sort_by_key(|&index| Reverse(self.rows[index].pattern.priority));
        ready
    }

    fn choose(&self, mind: &Mind) -> Option<usize> {
        self.ready(mind).first().copied()
    }

    fn interrupter(&mut self, priority: i32, locked: bool, mind: &Mind) -> Option<usize> {
        for index in self.ready(mind) {
            let row = &mut self.rows[index];
            match (row.pattern.interrupt, locked) {
                _ if row.pattern.priority <= priority => break,
                (Interrupt::Forced, _) | (Interrupt::Yes | Interrupt::Buffered, false) => return Some(index),
                (Interrupt::Buffered, true) => row.remembered = true,
                (Interrupt::Yes | Interrupt::Never, _) => {}
            }
        }
        None
    }

    fn start(&mut self, index: Option<usize>, mind: &mut Mind, replaced: Option<&mut Node>) -> Status {
        let Some(index) = index else { return Status::Failure };
        self.forget();
        self.running = Some((index, mind.now));
        let row = &mut self.rows[index];
        mind.timers[row.timers].starts += 1;
        if let Some(cooldown) = &row.pattern.cooldown {
            let end = mind.after(cooldown);
            match row.pattern.cooldown_group {
                Some(group) => mind.group_ends[group] = end,
                None => mind.timers[row.timers].cooldown_end = end,
            }
        }
        row.steps.tick(mind, replaced)
    }

    fn stop(&mut self, mind: &mut Mind) {
        if let Some((current, _)) = self.running.take() {
            self.rows[current].steps.halt(mind);
        }
    }

    fn forget(&mut self) {
        self.rows.iter_mut().for_each(|row| row.remembered = false);
    }
}

impl Row {
    fn is_ready(&self, mind: &Mind) -> bool {
        let (pattern, timers) = (self.pattern, &mind.timers[self.timers]);
        let cooldown_end = pattern.cooldown_group.map_or(timers.cooldown_end, |group| mind.group_ends[group]);
        let by_itself = pattern.when.as_ref().is_none_or(|when| mind.holds(when))
            && !mind.holds(&pattern.cancel_when)
            && mind.now >= cooldown_end.max(timers.delay_end)
            && mind.int(&pattern.uses).is_none_or(|uses| timers.starts < uses)
            && pattern.weight.as_ref().is_none_or(|weight| mind.number(weight) > 0.0);
        by_itself || self.remembered
    }
}
