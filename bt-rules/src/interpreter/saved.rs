//! An agent's state in its tree as the bytes that a snapshot has of a compiled one: what runs, and then its memory.

use alloc::vec::Vec;
use core::iter::{self, Peekable};
use core::slice;

use super::agent::Agent;
use super::branch::{Play, Run, State};
use super::program::{Kind, Program};
use super::rust_tree::RustRun;
use crate::model::{NodeKind, Tree};
use crate::timing::Speed;

/// How the derive nests children in pairs: to the right up to this many, and by halves beyond.
const LONGEST_CHAIN: usize = 8;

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
        Kind::Row(_) => Children::One { longest_chain: usize::MAX },
        Kind::Node(kind) => match **kind {
            NodeKind::Parallel { .. } | NodeKind::Repeat(None) | NodeKind::Retry(None) => Children::Any,
            NodeKind::ReactiveSequence | NodeKind::ReactiveSelector => Children::One { longest_chain: usize::MAX },
            _ => Children::One { longest_chain: LONGEST_CHAIN },
        },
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

/// How much of the bytes belongs to the trees that are written in Rust.
pub trait RustSizes {
    fn words(&self, tree: &Tree) -> usize;

    /// The length of the run that `bytes` begin with, if they do.
    fn run(&self, tree: &Tree, bytes: &[u8]) -> Option<usize>;
}

impl Agent {
    /// The bytes for [`program`](Self::program). `None` if that has a tree written in Rust.
    pub fn save_brain(&self) -> Option<Vec<u8>> {
        (!self.program.has_rust_trees()).then(|| self.save_brain_with(None))
    }

    /// `None` unless the bytes are a state of [`program`](Self::program) and that has no Rust tree.
    pub fn load_brain(&mut self, bytes: &[u8]) -> Option<()> {
        if self.program.has_rust_trees() { None } else { self.load_brain_with(bytes, None) }
    }

    /// Without `rust`, the bytes say of a tree written in Rust only whether it runs.
    pub fn save_brain_with(&self, rust: Option<&dyn RustSizes>) -> Vec<u8> {
        let (program, runs) = (&*self.program, self.runs.iter().peekable());
        let mut writer = Writer { program, runs, with_rust: rust.is_some(), bytes: Vec::new() };
        writer.if_running(0);
        let mut words = self.memory.clone();
        for (&node, rust) in program.rust_nodes.iter().rev().zip(rust.into_iter().cycle()) {
            let own = self.rust_memory.get(&node).into_iter().flatten().copied().chain(iter::repeat(0));
            let at = program.nodes[node].word;
            words.splice(at..at, own.take(rust.words(program.tree_of(node))));
        }
        writer.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        writer.bytes
    }

    /// `None`, and no change, unless the bytes are a state of [`program`](Self::program).
    pub fn load_brain_with(&mut self, bytes: &[u8], rust: Option<&dyn RustSizes>) -> Option<()> {
        let program = &*self.program;
        let mut reader = Reader { program, rust, now: self.now, runs: Vec::new(), bytes };
        reader.if_running(0)?;
        let rust_words = |node| rust.map_or(0, |rust| rust.words(program.tree_of(node)));
        let all_words = program.words + program.rust_nodes.iter().copied().map(rust_words).sum::<usize>();
        if reader.bytes.len() != all_words * size_of::<u32>() {
            return None;
        }
        let mut words = reader.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        self.memory.clear();
        for &node in &program.rust_nodes {
            self.memory.extend(words.by_ref().take(program.nodes[node].word - self.memory.len()));
            self.rust_memory.insert(node, words.by_ref().take(rust_words(node)).collect());
        }
        self.memory.extend(words);
        self.runs = reader.runs;
        Some(())
    }
}

impl Program {
    /// The key of each word that [`Agent::save_brain_with`] writes. Those of trees written in Rust have none.
    pub fn memory_keys(&self, rust: &dyn RustSizes) -> Vec<Option<u64>> {
        let mut keys = Vec::from_iter(self.word_keys().map(Some));
        for &node in self.rust_nodes.iter().rev() {
            let at = self.nodes[node].word;
            keys.splice(at..at, iter::repeat_n(None, rust.words(self.tree_of(node))));
        }
        keys
    }

    /// No brain's bytes are longer, apart from those of trees written in Rust.
    pub fn longest_brain(&self) -> usize {
        1 + self.longest_run(0) + self.words * size_of::<u32>()
    }

    fn longest_run(&self, node: usize) -> usize {
        let below = self.children(node).map(|child| self.longest_run(child));
        let children = match children_layout(&self.nodes[node].kind) {
            Children::Any => below.map(|bytes| 1 + bytes).sum(),
            Children::One { longest_chain } => {
                // Halving 256 children down to a chain takes 5 bytes.
                self.children(node).count().min(longest_chain.saturating_add(5)) + below.max().unwrap_or(0)
            }
        };
        size_of::<u64>() + children
    }
}

struct Writer<'a> {
    program: &'a Program,
    runs: Peekable<slice::Iter<'a, Run>>,
    with_rust: bool,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    fn runs_in(&mut self, node: usize) -> bool {
        self.runs.peek().is_some_and(|run| run.node < self.program.nodes[node].end)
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
        match self.runs.next_if(|run| run.node == node).map(|run| &run.state) {
            Some(State::Action(play)) => {
                self.bytes.extend(play.since.to_le_bytes());
                if matches!(*kind, Kind::Action(action, _) if program.model.actions[action].speed.is_some()) {
                    self.bytes.extend(play.speed.percent().to_le_bytes());
                }
            }
            // A loop with no count has no use for its round.
            Some(State::Number(_)) if matches!(layout, Children::Any) => {}
            Some(State::Number(number) | State::Row { since: number, .. }) => self.bytes.extend(number.to_le_bytes()),
            Some(State::Tried(tried)) => self.bytes.extend(tried.to_le_bytes()),
            Some(&State::Score(successes, failures)) => self.bytes.extend([successes, failures]),
            Some(State::Rust(run)) if self.with_rust => self.bytes.extend(&run.bytes),
            Some(State::Rust(_)) | None => {}
        }
        let mut children = program.children(node);
        let Children::One { longest_chain } = layout else { return children.for_each(|child| self.if_running(child)) };
        if let Some((position, child)) = children.clone().enumerate().find(|&(_, child)| self.runs_in(child)) {
            descend(children.by_ref().count(), longest_chain, |second| {
                self.bytes.push((position >= second).into());
                Some(position >= second)
            });
            self.node(child);
        }
    }
}

struct Reader<'a> {
    program: &'a Program,
    rust: Option<&'a dyn RustSizes>,
    now: u32,
    runs: Vec<Run>,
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
        let (program, kind) = (self.program, &self.program.nodes[node].kind);
        let state = match kind {
            &Kind::Action(action, _) => {
                let since = self.number()?;
                let speed = match program.model.actions[action].speed {
                    Some(_) => Speed::from_percent(self.take().map(u16::from_le_bytes)?)?,
                    None => Speed::NORMAL,
                };
                Some(State::Action(Play { since, speed, kept: None }))
            }
            Kind::Row(row) => Some(State::row(program, row, self.number()?)),
            Kind::Node(kind) => self.state(kind)?,
            Kind::Table => None,
            Kind::Rust => {
                let length = self.rust.map_or(Some(0), |rust| rust.run(program.tree_of(node), self.bytes))?;
                let bytes = self.bytes.split_off(..length)?.to_vec();
                Some(State::Rust(RustRun { bytes, ..RustRun::new(self.now.wrapping_sub(1)) }.into()))
            }
        };
        let has_state = state.is_some();
        self.runs.extend(state.map(|state| Run { node, state }));
        let mut children = program.children(node);
        match (children_layout(kind), children.clone().count()) {
            (_, 0) => has_state.then_some(()),
            (Children::Any, _) => children.try_for_each(|child| self.if_running(child)),
            (Children::One { longest_chain }, count) => {
                let position = descend(count, longest_chain, |_| self.bool())?;
                self.node(children.nth(position)?)
            }
        }
    }

    /// The inner `None` is for a node that keeps nothing.
    fn state(&mut self, kind: &NodeKind) -> Option<Option<State>> {
        Some(Some(match kind {
            NodeKind::Repeat(None) | NodeKind::Retry(None) => State::Number(0),
            NodeKind::Wait(_) | NodeKind::Timeout(_) | NodeKind::Repeat(_) | NodeKind::Retry(_) => {
                State::Number(self.number()?)
            }
            NodeKind::RandomSelector(_) | NodeKind::RandomSequence => State::Tried(u64::from_le_bytes(self.take()?)),
            NodeKind::Parallel { .. } => self.take().map(|[successes, failures]| State::Score(successes, failures))?,
            _ => return Some(None),
        }))
    }
}
