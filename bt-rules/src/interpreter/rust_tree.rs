//! Trees that are written in Rust. The host plays them, and the agent keeps their state without looking into it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::agent::Agent;
use super::branch::{Branch, Replaced, Run, State};
use super::host::{Context, Host, Output};
use super::program::Program;
use super::tick::Tick;
use crate::Status;
use crate::model::{Constant, Scope, Tree};

/// The words of each such tree, by its node.
pub(super) type RustMemory = BTreeMap<usize, Vec<u32>>;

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
#[derive(Clone, Debug)]
pub struct RustRun {
    pub(super) since: u32,
    pub bytes: Vec<u8>,
    pub locked_until: u32,
    /// A bit for each flag that its actions have on the next tick.
    pub flags: u64,
}

impl RustRun {
    pub(super) fn new(since: u32) -> Self {
        Self { since, bytes: Vec::new(), locked_until: 0, flags: 0 }
    }
}

/// One call of a tree.
pub struct RustTree<'t, 'a, H> {
    pub node: usize,
    /// Among the model's trees.
    pub index: usize,
    pub call: TreeCall,
    pub run: RustRun,
    tick: &'t mut Tick<'a, H>,
    old: &'t Replaced<'t>,
}

impl<'a, H: Host> RustTree<'_, 'a, H> {
    pub fn parts(&mut self) -> (&mut H, &mut Context<'a>) {
        (self.tick.host, &mut self.tick.cx)
    }

    pub fn out(&mut self) -> &mut Output {
        self.tick.out
    }

    pub fn cooldown_groups(&mut self) -> &mut [u32] {
        self.tick.cooldown_groups
    }

    /// Its lasting words. There are none until the host makes room.
    pub fn memory(&mut self) -> &mut Vec<u32> {
        self.tick.cx.rust_memory.entry(self.node).or_default()
    }

    /// To be called just before an action in it starts.
    pub fn halt_replaced(&mut self) {
        self.tick.halt(self.old.take());
    }
}

impl<H: Host> Tick<'_, H> {
    #[inline(never)]
    pub fn tick_rust(&mut self, node: usize, run: Branch, old: &Replaced) -> Status {
        let (frame, run) = match self.state(run) {
            Some(State::Rust(run)) => (self.cx.now.wrapping_sub(run.since).max(1), (**run).clone()),
            _ => (0, RustRun::new(self.cx.now)),
        };
        let (status, run) = self.call_rust(node, TreeCall::Tick { frame }, run, old);
        self.runs.extend((status == Status::Running).then(|| Run { node, state: State::Rust(run.into()) }));
        status
    }

    pub fn ask_rust_locks(&mut self) {
        for index in 0..self.runs.len() {
            if let Run { node, state: State::Rust(run) } = self.runs[index].clone() {
                let (_, run) = self.call_rust(node, TreeCall::Lock, *run, &Replaced::default());
                self.runs[index].state = State::Rust(run.into());
            }
        }
    }

    pub fn reset_rust(&mut self, tree: Option<usize>) {
        for &node in &self.program.rust_nodes {
            self.call_rust(node, TreeCall::Reset(tree), RustRun::new(self.cx.now), &Replaced::default());
        }
    }

    pub fn call_rust(&mut self, node: usize, call: TreeCall, run: RustRun, old: &Replaced) -> (Status, RustRun) {
        let mut tree = RustTree { node, index: self.program.nodes[node].tree, call, run, tick: self, old };
        (H::call_tree(&mut tree), tree.run)
    }
}

impl Agent {
    /// A tick begins with this by itself.
    pub fn ask_rust_locks(&mut self, host: &mut impl Host) {
        self.advance(host, &mut Output::default(), |tick, _| {
            tick.ask_rust_locks();
            tick.runs.extend_from_within(..);
        });
    }

    /// Each running tree that is written in Rust: its node, and the bytes of its run.
    pub fn rust_runs(&self) -> impl Iterator<Item = (usize, &Tree, &[u8])> {
        self.runs.iter().filter_map(|run| match &run.state {
            State::Rust(state) => Some((run.node, self.program.tree_of(run.node), &*state.bytes)),
            _ => None,
        })
    }

    pub(super) fn set_rust_flags(&mut self) {
        for run in &self.runs {
            let State::Rust(run) = &run.state else { continue };
            let flags =
                self.program.model.variables.iter().zip(&mut self.variables).filter(|(it, _)| it.scope == Scope::Flag);
            for (_, (_, value)) in flags.enumerate().filter(|(bit, _)| run.flags >> bit & 1 == 1) {
                *value = Constant::Bool(true);
            }
        }
    }
}

/// The first use of a tree in `new` gets the words of its first use in `old`, and so on.
pub(super) fn moved_memory(mut memory: RustMemory, old: &Program, new: &Program) -> RustMemory {
    let moved = new.rust_nodes.iter().filter_map(|&node| {
        let before = *memory.keys().find(|&&it| old.tree_of(it).name == new.tree_of(node).name)?;
        Some((node, memory.remove(&before)?))
    });
    moved.collect()
}
