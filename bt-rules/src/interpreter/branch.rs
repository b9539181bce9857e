//! What runs in an agent: a list, in preorder, of the running nodes that have something to keep.
//!
//! A `Sequence` needs no entry, since the entries below it tell which child runs. Each running path ends in one.

use alloc::sync::Arc;
use core::cell::Cell;
use core::ops::Range;

use super::attachments::Attachments;
use super::kind::{Action, Row, Timing};
use super::program::Program;
use crate::timing::{Speed, free_frame};

#[derive(Clone, Copy, Debug)]
pub struct Run {
    node: u32,
    pub state: State,
}

#[derive(Clone, Copy, Debug)]
#[repr(u32)] // With a plain tag, a state is written as the words that it is copied as.
pub enum State {
    Action(Play),
    Row {
        since: u32,
        locked_until: u32,
    },
    /// The rest is attached.
    Rust {
        since: u32,
    },
    /// The tick on which a `Wait` or a `Timeout` ends, or the round of a loop.
    Number(u32),
    /// A bit for each child of a random node that has been tried. As bytes, they need no alignment.
    Tried([u8; 8]),
    /// How many children of a `Parallel` have succeeded and failed.
    Score(u8, u8),
}

impl State {
    /// A pattern that started on the tick `since`.
    #[inline]
    pub fn row(row: &Row, since: u32) -> Self {
        Self::Row { since, locked_until: row.locked_until(since) }
    }
}

/// One play of an action.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    pub since: u32,
    pub speed: Speed,
    /// Whether it has frames from before a reload attached.
    pub is_kept: bool,
}

impl Play {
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
    #[inline]
    pub fn new(node: usize, state: State) -> Self {
        Self { node: node as u32, state }
    }

    #[inline]
    pub fn node(&self) -> usize {
        self.node as usize
    }

    /// The action that it plays, if it does.
    #[inline]
    pub fn action<'a>(&self, program: &'a Program) -> Option<(&'a Action, &Play)> {
        if let State::Action(play) = &self.state { Some((program.action(self.node())?, play)) } else { None }
    }

    /// The frames of that action from before a reload, if it has kept any.
    #[inline]
    pub fn kept<'a>(&self, attachments: &'a Attachments) -> Option<&'a Arc<Timing>> {
        if let State::Action(Play { is_kept: true, .. }) = self.state { attachments.timing(self.node()) } else { None }
    }

    /// The frames with which it plays `action`.
    #[inline]
    pub fn timing<'a>(&self, action: &'a Action, attachments: &'a Attachments) -> &'a Arc<Timing> {
        self.kept(attachments).unwrap_or(&action.timing)
    }

    #[inline]
    fn locked_until(&self, program: &Program, attachments: &Attachments, now: u32) -> u32 {
        match self.state {
            State::Row { locked_until, .. } => locked_until,
            State::Rust { .. } => attachments.rust(self.node()).map_or(0, |run| run.locked_until),
            _ => self.action(program).map_or(0, |(action, play)| {
                let (timing, length) = (self.timing(action, attachments), |frames| play.speed.length(frames));
                let windows = timing.cancel_windows.iter().map(|window| play.speed.window(window.frames()));
                let free = free_frame(timing.frames.map(length), length(timing.min_frames), windows, play.frame(now));
                play.since.saturating_add(free)
            }),
        }
    }
}

/// The first tick on which all of `runs` may be halted, if that is after `now`.
pub fn lock(runs: &[Run], program: &Program, attachments: &Attachments, now: u32) -> Option<u32> {
    Some(runs.iter().fold(0, |until, run| until.max(run.locked_until(program, attachments, now))))
        .filter(|&it| it > now)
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
        self.start += runs[self.range()].iter().take_while(|run| run.node() < end).count();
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
