//! An agent's state in its tree, and the tick of its root.

use smallvec::{SmallVec, smallvec};

use super::attachments::Attachments;
use super::branch::{Branch, Replaced, Run, State, lock};
use super::code::Inputs;
use super::host::{Context, Host, Output};
use super::program::Program;
use super::tick::Tick;
use super::variables::Blackboard;
use crate::{Event, Status};

/// It means something only with its [`Program`]. That of a small tree allocates nothing.
#[derive(Clone, Debug)]
pub struct Brain {
    pub(super) memory: SmallVec<[u32; 8]>,
    pub(super) runs: SmallVec<[Run; 3]>,
    pub(super) attachments: Attachments,
}

/// A running action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playing {
    pub node: usize,
    pub action: usize,
    /// Its frame on the last tick.
    pub frame: u32,
    pub percent: u16,
    /// Whether it has other frames than its row, from before a reload.
    pub is_kept: bool,
}

impl Brain {
    /// Before the first tick.
    #[inline]
    pub fn new(program: &Program) -> Self {
        Self { memory: smallvec![0; program.words], runs: SmallVec::new(), attachments: Attachments::default() }
    }

    pub fn playing(&self, program: &Program, now: u32) -> impl Iterator<Item = Playing> {
        self.runs.iter().filter_map(move |run| {
            let (action, play) = run.action(program)?;
            let (frame, percent) = (play.frame(now).wrapping_sub(1), play.speed.percent());
            Some(Playing { node: run.node(), action: action.index, frame, percent, is_kept: play.is_kept })
        })
    }

    /// The node of each running pattern, and the tick on which it started.
    pub fn patterns(&self) -> impl Iterator<Item = (usize, u32)> {
        self.runs
            .iter()
            .filter_map(|run| if let State::Row { since, .. } = run.state { Some((run.node(), since)) } else { None })
    }

    /// The rest of a tick is left to the owner of the variables: `sync`, `prev`, the [signals](Program::signals) and
    /// the [flags](Self::flags).
    #[inline(always)]
    pub fn tick<B: Blackboard>(&mut self, cx: &mut Context<B>, host: &mut impl Host<B>, out: &mut Output) -> Status {
        self.advance(
            cx,
            host,
            out,
            #[inline(always)]
            |tick, run| {
                for (variable, value) in &tick.program.each_tick {
                    let value = tick.value(value);
                    tick.cx.variables.set(*variable, value);
                }
                if tick.cx.now == 0 {
                    tick.reset(None);
                }
                if !tick.attachments.is_unused() {
                    tick.ask_rust_locks();
                }
                let status = tick.node(0, run, &Replaced::default());
                if tick.cx.despawning {
                    tick.halt(Branch { start: run.end, end: tick.out.runs.len() });
                    tick.out.runs.truncate(run.end);
                    tick.out.events.push(Event::Despawn);
                }
                status
            },
        )
    }

    /// A bit for each flag that the running actions have on the tick `now`.
    #[inline]
    pub fn flags(&self, program: &Program, now: u32) -> u64 {
        let has_none = |run: &Run| run.action(program).is_none_or(|(action, _)| action.timing.flags.is_empty());
        if self.attachments.is_unused() && self.runs.iter().all(has_none) { 0 } else { self.find_flags(program, now) }
    }

    #[inline(never)]
    fn find_flags(&self, program: &Program, now: u32) -> u64 {
        let mut bits = 0;
        for run in &self.runs {
            if let Some((action, play)) = run.action(program) {
                let timing = run.timing(action, &self.attachments);
                for flag in &timing.flags {
                    if play.speed.window(flag.window.frames()).contains(&play.frame(now))
                        && !play.is_played_out(timing, now)
                    {
                        bits |= 1 << program.flags.partition_point(|&variable| variable < flag.variable);
                    }
                }
            } else if let State::Rust { .. } = run.state {
                bits |= self.attachments.rust(run.node()).map_or(0, |it| it.flags);
            }
        }
        bits
    }

    /// Halts what runs, whatever its lock.
    pub fn halt<B: Blackboard>(&mut self, cx: &mut Context<B>, host: &mut impl Host<B>, out: &mut Output) {
        self.advance(cx, host, out, |tick, run| tick.halt(run));
        out.events.extend(cx.despawning.then_some(Event::Despawn));
    }

    pub fn despawn<B: Blackboard>(&mut self, cx: &mut Context<B>, host: &mut impl Host<B>, out: &mut Output) {
        self.halt(cx, host, out);
        if !core::mem::replace(&mut cx.despawning, true) {
            out.events.push(Event::Despawn);
        }
    }

    /// Whether anything that runs is locked. The trees that are written in Rust are asked, and their answers kept.
    pub fn is_locked<B: Blackboard>(&mut self, cx: &mut Context<B>, host: &mut impl Host<B>, out: &mut Output) -> bool {
        if self.rust_runs(cx.program).next().is_some() {
            self.advance(cx, host, out, |tick, _| {
                tick.ask_rust_locks();
                tick.out.runs.extend_from_within(..);
            });
        }
        lock(&self.runs, cx.program, &self.attachments, cx.now).is_some()
    }

    /// Hands `step` the whole running branch. What it leaves running takes that branch's place.
    #[inline(always)]
    fn advance<B, H, T>(
        &mut self,
        cx: &mut Context<B>,
        host: &mut H,
        out: &mut Output,
        step: impl FnOnce(&mut Tick<B, H>, Branch) -> T,
    ) -> T {
        let Self { memory, runs, attachments } = self;
        out.runs.clear();
        runs.iter().for_each(|&run| out.runs.push(run));
        let (run, lent) = (Branch { start: 0, end: out.runs.len() }, Context { variables: &mut *cx.variables, ..*cx });
        let (program, earlier_runs) = (cx.program, run.end);
        let mut tick = Tick { program, cx: lent, memory, attachments, host, out, earlier_runs, is_closed: false };
        let result = step(&mut tick, run);
        cx.despawning = tick.cx.despawning;
        let running = &out.runs[run.end..];
        match (&mut runs[..], running) {
            // So few are not worth a call of `memcpy`.
            ([a], &[x]) => *a = x,
            ([a, b], &[x, y]) => (*a, *b) = (x, y),
            _ => *runs = SmallVec::from_slice(running),
        }
        result
    }
}
