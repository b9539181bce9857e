//! An agent's state in its tree, apart from its variables.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

use super::agent::Agent;
use super::branch::Run;
use super::program::Program;
use super::rust_tree::RustMemory;

/// A server has the variables of its agents already. It keeps one of these for each, and one [`Agent`] for them all.
#[derive(Clone, Debug)]
pub struct Brain {
    program: Arc<Program>,
    next_program: Option<Arc<Program>>,
    memory: Vec<u32>,
    rust_memory: RustMemory,
    runs: Vec<Run>,
}

impl Brain {
    /// Before the first tick.
    pub fn new(program: &Arc<Program>) -> Self {
        let (memory, rust_memory) = (vec![0; program.words], RustMemory::new());
        Self { program: program.clone(), next_program: None, memory, rust_memory, runs: Vec::new() }
    }
}

impl Agent {
    /// The caller makes the public fields fit the program of `brain`.
    #[inline]
    pub fn swap_brain(&mut self, brain: &mut Brain) {
        swap(&mut self.program, &mut brain.program);
        swap(&mut self.next_program, &mut brain.next_program);
        swap(&mut self.memory, &mut brain.memory);
        swap(&mut self.rust_memory, &mut brain.rust_memory);
        swap(&mut self.runs, &mut brain.runs);
    }
}
