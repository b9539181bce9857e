//! Trees that are written in Rust. The host plays them, and the brain keeps their state without looking into it.

use alloc::vec::Vec;

use super::attachments::Attachment;
use super::brain::Brain;
use super::branch::{Branch, Replaced, Run, State};
use super::host::{Context, Host, Output};
use super::program::Program;
use super::tick::Tick;
use super::variables::Blackboard;
use crate::Status;
use crate::model::Tree;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeCall {
    /// `frame` counts ticks since the tree started, and is 0 if it isn't running.
    Tick {
        frame: u32,
    },
    Halt,
    /// Before each tick: set [`RustRun::locked_until`].
    Lock,
    /// Start again the timers of this sheet's tree inside it, or of all.
    Reset(Option<usize>),
}

/// What a tree keeps while it runs.
#[derive(Clone, Debug, Default)]
pub struct RustRun {
    pub bytes: Vec<u8>,
    pub locked_until: u32,
    /// A bit for each flag that its actions have on the next tick.
    pub flags: u64,
}

/// How much of a brain's state belongs to the trees that are written in Rust.
pub trait RustSizes {
    fn words(&self, tree: &Tree) -> usize;

    /// The length of the run that `bytes` begin with, if they do.
    fn run(&self, tree: &Tree, bytes: &[u8]) -> Option<usize>;
}

/// One call of a tree.
pub struct RustTree<'t, 'a, B, H> {
    pub node: usize,
    /// Among the model's trees.
    pub index: usize,
    pub call: TreeCall,
    pub run: &'t mut RustRun,
    tick: &'t mut Tick<'a, B, H>,
    old: &'t Replaced<'t>,
}

impl<'a, B: Blackboard, H: Host<B>> RustTree<'_, 'a, B, H> {
    pub fn parts(&mut self) -> (&mut H, &mut Context<'a, B>) {
        (self.tick.host, &mut self.tick.cx)
    }

    pub fn out(&mut self) -> &mut Output {
        self.tick.out
    }

    /// Its lasting words. There are none unless the program is [`with_rust`](Program::with_rust).
    pub fn memory(&mut self) -> &mut [u32] {
        &mut self.tick.memory[self.tick.program.words_of(self.node)]
    }

    /// To be called just before an action in it starts.
    pub fn halt_replaced(&mut self) {
        self.tick.halt(self.old.take());
    }
}

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    #[inline(never)]
    pub fn tick_rust(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        let (since, status) = if let Some(State::Rust { since }) = self.state(run) {
            (since, self.call_running_rust(node, TreeCall::Tick { frame: self.cx.now.wrapping_sub(since).max(1) }, old))
        } else {
            let mut run = RustRun::default();
            let status = self.call_rust(node, TreeCall::Tick { frame: 0 }, &mut run, old);
            if status == Status::Running {
                self.attachments.insert(node, Attachment::Rust(run));
            }
            (self.cx.now, status)
        };
        self.out.runs.extend((status == Status::Running).then(|| Run::new(node, State::Rust { since })));
        status
    }

    #[inline(never)]
    pub fn ask_rust_locks(&mut self) {
        for index in 0..self.out.runs.len() {
            if let run @ Run { state: State::Rust { .. }, .. } = self.out.runs[index] {
                self.call_running_rust(run.node(), TreeCall::Lock, &Replaced::default());
            }
        }
    }

    pub fn reset_rust(&mut self, tree: Option<usize>) {
        for &node in &self.program.rust_nodes {
            self.call_rust(node, TreeCall::Reset(tree), &mut RustRun::default(), &Replaced::default());
        }
    }

    #[inline(never)]
    pub fn call_running_rust(&mut self, node: usize, call: TreeCall, old: &Replaced) -> Status {
        let mut run = self.attachments.take_rust(node).unwrap_or_default();
        let status = self.call_rust(node, call, &mut run, old);
        self.attachments.insert(node, Attachment::Rust(run));
        status
    }

    fn call_rust(&mut self, node: usize, call: TreeCall, run: &mut RustRun, old: &Replaced) -> Status {
        H::call_tree(&mut RustTree { node, index: self.program.nodes[node].tree, call, run, tick: self, old })
    }
}

impl Brain {
    /// Each running tree that is written in Rust: its node, and the bytes of its run.
    pub fn rust_runs<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (usize, &'a Tree, &'a [u8])> {
        let nodes = self.runs.iter().filter(|run| matches!(run.state, State::Rust { .. })).map(|run| run.node());
        nodes.filter_map(|node| Some((node, program.tree_of(node), &*self.attachments.rust(node)?.bytes)))
    }
}
