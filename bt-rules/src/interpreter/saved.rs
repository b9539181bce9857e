//! A brain as the bytes that a snapshot has of a compiled one: what runs, and then its memory.

use alloc::vec::Vec;
use core::iter::Peekable;
use core::slice;

use super::attachments::{Attachment, Attachments};
use super::brain::Brain;
use super::branch::{Play, Run, State};
use super::kind::{Kind, Repeat};
use super::program::Program;
use super::rust_tree::{RustRun, RustSizes};
use crate::LONGEST_CHAIN;
use crate::timing::Speed;

/// How the bytes say which children of a node run.
#[derive(Clone, Copy)]
enum Children {
    /// One does. Each pair on the way to it has a byte, 1 for its second part.
    One { longest_chain: usize },
    /// Each has a byte, 1 if it runs.
    Any,
}

fn children_layout(kind: &Kind) -> Children {
    match kind {
        Kind::Parallel { .. } | Kind::Repeat(Repeat { rounds: None, .. }) => Children::Any,
        Kind::Row(_) | Kind::Reactive(_) => Children::One { longest_chain: usize::MAX },
        _ => Children::One { longest_chain: LONGEST_CHAIN },
    }
}

/// Goes down the pairs of `count` children. `is_second` gets the position at which a pair's second part begins.
fn descend(count: usize, longest_chain: usize, mut is_second: impl FnMut(usize) -> Option<bool>) -> Option<usize> {
    let mut part = 0..count;
    while part.len() > 1 {
        let second = part.start + if part.len() > longest_chain { part.len() / 2 } else { 1 };
        part = if is_second(second)? { second..part.end } else { part.start..second };
    }
    Some(part.start)
}

impl Brain {
    /// Unless `with_rust`, the bytes say of a tree written in Rust only whether it runs.
    pub fn save(&self, program: &Program, with_rust: bool, bytes: &mut Vec<u8>) {
        let rust = with_rust.then_some(&self.attachments);
        Writer { program, runs: self.runs.iter().peekable(), rust, bytes }.if_running(0);
        let words = self.memory.iter().enumerate().filter(|&(word, _)| with_rust || !program.is_rust_word(word));
        words.for_each(|(_, word)| bytes.extend(word.to_le_bytes()));
    }

    /// The state before the tick `now`. `None` unless the bytes are one of `program`.
    #[inline(always)]
    pub fn load(program: &Program, now: u32, bytes: &[u8], rust: Option<&dyn RustSizes>) -> Option<Self> {
        let mut brain = Self::new(program);
        let mut reader = Reader { program, rust, now, brain: &mut brain, bytes };
        reader.if_running(0)?;
        let (words, []) = reader.bytes.as_chunks() else { return None };
        reader.brain.memory.iter_mut().zip(words).for_each(|(word, &bytes)| *word = u32::from_le_bytes(bytes));
        (words.len() == program.words).then_some(brain)
    }
}

impl Program {
    /// No brain's bytes are longer, apart from the runs of trees written in Rust.
    pub fn longest_brain(&self) -> usize {
        1 + self.longest_run(0) + self.words * size_of::<u32>()
    }

    fn longest_run(&self, node: usize) -> usize {
        let below = self.children(node).map(|child| self.longest_run(child));
        let children = match children_layout(&self.nodes[node].kind) {
            Children::Any => below.map(|bytes| 1 + bytes).sum(),
            Children::One { longest_chain } => {
                // Halving 256 children down to a chain takes 5 bytes.
                self.nodes[node].children.min(longest_chain.saturating_add(5)) + below.max().unwrap_or(0)
            }
        };
        size_of::<u64>() + children
    }
}

struct Writer<'a> {
    program: &'a Program,
    runs: Peekable<slice::Iter<'a, Run>>,
    /// Unless the runs of trees written in Rust are left out.
    rust: Option<&'a Attachments>,
    bytes: &'a mut Vec<u8>,
}

impl Writer<'_> {
    fn runs_in(&mut self, node: usize) -> bool {
        self.runs.peek().is_some_and(|run| run.node() < self.program.nodes[node].end)
    }

    fn if_running(&mut self, node: usize) {
        let runs = self.runs_in(node);
        self.bytes.push(runs.into());
        if runs {
            self.node(node);
        }
    }

    fn node(&mut self, node: usize) {
        let (program, kind) = (self.program, &self.program.nodes[node].kind);
        let layout = children_layout(kind);
        match self.runs.next_if(|run| run.node() == node).map(|run| run.state) {
            Some(State::Action(play)) => {
                self.bytes.extend(play.since.to_le_bytes());
                if program.action(node).is_some_and(|action| action.speed.is_some()) {
                    self.bytes.extend(play.speed.percent().to_le_bytes());
                }
            }
            // A loop with no count has no use for its round.
            Some(State::Number(_)) if matches!(layout, Children::Any) => {}
            Some(State::Number(number) | State::Row { since: number, .. }) => self.bytes.extend(number.to_le_bytes()),
            Some(State::Tried(tried)) => self.bytes.extend(tried),
            Some(State::Score(successes, failures)) => self.bytes.extend([successes, failures]),
            Some(State::Rust { .. }) => {
                self.bytes.extend(self.rust.and_then(|it| it.rust(node)).into_iter().flat_map(|it| &it.bytes))
            }
            None => {}
        }
        let Children::One { longest_chain } = layout else {
            return program.children(node).for_each(|child| self.if_running(child));
        };
        if let Some(below) = self.runs.peek().map(|run| run.node()).filter(|&it| it < program.nodes[node].end) {
            let child = program.child_toward(node, below);
            descend(program.nodes[node].children, longest_chain, |second| {
                let is_second = program.nodes[child].position >= second;
                self.bytes.push(is_second.into());
                Some(is_second)
            });
            self.node(child);
        }
    }
}

struct Reader<'a> {
    program: &'a Program,
    rust: Option<&'a dyn RustSizes>,
    now: u32,
    brain: &'a mut Brain,
    bytes: &'a [u8],
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes.split_off(..N)?.try_into().ok()
    }

    fn bool(&mut self) -> Option<bool> {
        self.take().filter(|&[byte]| byte <= 1).map(|[byte]| byte == 1)
    }

    fn number(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn if_running(&mut self, node: usize) -> Option<()> {
        if self.bool()? { self.node(node) } else { Some(()) }
    }

    fn node(&mut self, node: usize) -> Option<()> {
        let (program, entry) = (self.program, &self.program.nodes[node]);
        let has_state = self.state(node)?.map(|state| self.brain.runs.push(Run::new(node, state))).is_some();
        match children_layout(&entry.kind) {
            _ if entry.children == 0 => has_state.then_some(()),
            Children::Any => program.children(node).try_for_each(|child| self.if_running(child)),
            Children::One { longest_chain } => {
                let position = descend(entry.children, longest_chain, |_| self.bool())?;
                self.node(program.children(node).nth(position)?)
            }
        }
    }

    /// The inner `None` is for a node that keeps nothing.
    #[inline]
    fn state(&mut self, node: usize) -> Option<Option<State>> {
        Some(Some(match &self.program.nodes[node].kind {
            Kind::Action(action) => {
                let since = self.number()?;
                let speed = match action.speed {
                    Some(_) => Speed::from_percent(self.take().map(u16::from_le_bytes)?)?,
                    None => Speed::NORMAL,
                };
                State::Action(Play { since, speed, is_kept: false })
            }
            Kind::Row(row) => State::row(row, self.number()?),
            Kind::Rust => {
                let length = self.rust.map_or(Some(0), |rust| rust.run(self.program.tree_of(node), self.bytes))?;
                let run = RustRun { bytes: self.bytes.split_off(..length)?.to_vec(), ..RustRun::default() };
                self.brain.attachments.insert(node, Attachment::Rust(run));
                State::Rust { since: self.now.wrapping_sub(1) }
            }
            Kind::Repeat(Repeat { rounds: None, .. }) => State::Number(0),
            Kind::Wait(_) | Kind::Timeout(_) | Kind::Repeat(_) => State::Number(self.number()?),
            Kind::Random(_) => State::Tried(self.take()?),
            Kind::Parallel { .. } => self.take().map(|[successes, failures]| State::Score(successes, failures))?,
            _ => return Some(None),
        }))
    }
}
