//! What runs in an agent: a list, in preorder, of the running nodes that have something to keep.
//!
//! A `Sequence` needs no entry, since the entries below it tell which child runs. Each running path ends in one.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::cell::Cell;
use core::ops::Range;

use super::program::{Kind, Program, Row, Timing};
use super::rust_tree::RustRun;
use crate::timing::{Speed, free_frame};

#[derive(Clone, Debug)]
pub struct Run {
    pub node: usize,
    pub state: State,
}

#[derive(Clone, Debug)]
pub enum State {
    Action(Play),
    Row {
        since: u32,
        locked_until: u32,
    },
    Rust(Box<RustRun>),
    /// The tick on which a `Wait` or a `Timeout` ends, or the round of a loop.
    Number(u32),
    /// A bit for each child of a random node that has been tried.
    Tried(u64),
    /// How many children of a `Parallel` have succeeded and failed.
    Score(u8, u8),
}

impl State {
    /// A pattern that started on the tick `since`.
    pub fn row(program: &Program, row: &Row, since: u32) -> Self {
        Self::Row { since, locked_until: row.locked_until(program, since) }
    }
}

/// One play of an action.
#[derive(Clone, Debug)]
pub struct Play {
    pub since: u32,
    pub speed: Speed,
    /// The frames that it started with, if a reload has changed the action's since.
    pub kept: Option<Arc<Timing>>,
}

impl Play {
    #[inline]
    pub fn timing<'a>(&'a self, current: &'a Timing) -> &'a Timing {
        self.kept.as_deref().unwrap_or(current)
    }

    #[inline]
    pub fn frame(&self, now: u32) -> u32 {
        now.wrapping_sub(self.since)
    }

    #[inline]
    pub fn is_played_out(&self, timing: &Timing, now: u32) -> bool {
        timing.frames.is_some_and(|frames| self.frame(now) >= self.speed.length(frames))
    }
}

impl Run {
    /// The action that it plays, if it does.
    #[inline]
    pub fn action<'a>(&'a self, program: &'a Program) -> Option<(usize, &'a Play, &'a Timing)> {
        match (&self.state, &program.nodes[self.node].kind) {
            (State::Action(play), Kind::Action(action, timing)) => Some((*action, play, play.timing(timing))),
            _ => None,
        }
    }

    #[inline]
    fn locked_until(&self, program: &Program, now: u32) -> u32 {
        match &self.state {
            State::Row { locked_until, .. } => return *locked_until,
            State::Rust(run) => return run.locked_until,
            _ => {}
        }
        self.action(program).map_or(0, |(_, play, timing)| {
            let length = |frames| play.speed.length(frames);
            let windows = timing.cancel_windows.iter().map(|window| play.speed.window(window.frames()));
            let free = free_frame(timing.frames.map(length), length(timing.min_frames), windows, play.frame(now));
            play.since.saturating_add(free)
        })
    }
}

/// The first tick on which all of `runs` may be halted, as far as it can be told on tick `now`.
#[inline]
pub fn locked_until(runs: &[Run], program: &Program, now: u32) -> u32 {
    runs.iter().map(|run| run.locked_until(program, now)).max().unwrap_or(0)
}

/// The part of that list at and below one node. It is empty if the node doesn't run.
#[derive(Clone, Copy, Default)]
pub struct Branch {
    pub start: usize,
    pub end: usize,
}

impl Branch {
    pub const IDLE: Self = Self { start: 0, end: 0 };

    #[inline]
    pub fn is_running(self) -> bool {
        self.start < self.end
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Without the node's own entry.
    #[inline]
    pub fn below(self) -> Self {
        Self { start: self.end.min(self.start + 1), ..self }
    }

    /// Takes off the entries that come before the node `end`.
    #[inline]
    pub fn take_before(&mut self, end: usize, runs: &[Run]) -> Self {
        let start = self.start;
        self.start += runs[self.range()].partition_point(|run| run.node < end);
        Self { start, end: self.start }
    }
}

/// What an action replaces if it starts now: the later child of the nearest reactive node in which one still runs.
#[derive(Default)]
pub struct Replaced<'a> {
    pub later: Cell<Branch>,
    pub outer: Option<&'a Replaced<'a>>,
}

impl Replaced<'_> {
    pub fn take(&self) -> Branch {
        match (self.later.take(), self.outer) {
            (later, Some(outer)) if !later.is_running() => outer.take(),
            (later, _) => later,
        }
    }
}
