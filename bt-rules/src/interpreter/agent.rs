//! One agent's state, and its whole tick.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::branch::{Branch, Replaced, Run, State};
use super::host::{Context, Event, Host, Output, Write};
use super::program::Program;
use super::rust_tree::RustMemory;
use super::tick::Tick;
use crate::Status;
use crate::model::{Assignment, Constant, Model};
use crate::random::agent_seed;

/// One interpreted agent. Variables and cooldown groups go by their index in the model.
#[derive(Clone, Debug)]
pub struct Agent {
    /// See [`agent_seed`].
    pub seed: u32,
    /// The number of its next tick.
    pub now: u32,
    pub despawned: bool,
    pub variables: Vec<Constant>,
    /// What `prev` reads.
    pub previous: Vec<Constant>,
    /// The tick on which each group's cooldown ends.
    pub cooldown_groups: Vec<u32>,
    /// The words of the `sync` variables, as clients were last sent them.
    pub synced: Vec<u32>,
    pub(super) program: Arc<Program>,
    /// What it moves to once it is unlocked.
    pub(super) next_program: Option<Arc<Program>>,
    pub(super) memory: Vec<u32>,
    pub(super) rust_memory: RustMemory,
    pub(super) runs: Vec<Run>,
}

/// A running action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playing {
    pub node: usize,
    pub action: usize,
    /// Its frame on the last tick.
    pub frame: u32,
    pub percent: u16,
}

impl Agent {
    pub fn new(program: &Arc<Program>, seed: u64) -> Self {
        Self {
            seed: agent_seed(seed),
            now: 0,
            despawned: false,
            variables: program.defaults.clone(),
            previous: program.defaults.clone(),
            cooldown_groups: vec![0; program.model.cooldown_groups.len()],
            synced: sync_words(&program.model, &program.defaults).collect(),
            program: program.clone(),
            next_program: None,
            memory: vec![0; program.words],
            rust_memory: RustMemory::new(),
            runs: Vec::new(),
        }
    }

    /// The program that its state and its trace refer to.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn playing(&self) -> impl Iterator<Item = Playing> {
        self.runs.iter().filter_map(|run| {
            let (action, play, _) = run.action(&self.program)?;
            let (frame, percent) = (play.frame(self.now).wrapping_sub(1), play.speed.percent());
            Some(Playing { node: run.node, action, frame, percent })
        })
    }

    /// The node of each running pattern, and the tick on which it started.
    pub fn patterns(&self) -> impl Iterator<Item = (usize, u32)> {
        self.runs
            .iter()
            .filter_map(|run| if let State::Row { since, .. } = run.state { Some((run.node, since)) } else { None })
    }

    /// Writes to `group` variables stay in `out`. An agent that is a pack of one [applies](Write::apply) them itself.
    pub fn tick(&mut self, host: &mut impl Host, out: &mut Output) -> Status {
        let first_event = out.events.len();
        self.finish_reload(host, out);
        if self.despawned {
            return Status::Failure;
        }
        let status = self.advance(host, out, |tick, run| {
            for &index in &tick.program.each_tick {
                if let Some(value) = tick.cx.declared[index].each_tick.as_ref().and_then(|cell| tick.value(&cell.value))
                {
                    tick.cx.variables[index] = value;
                }
            }
            if tick.cx.now == 0 {
                tick.reset(None);
            }
            if tick.program.has_rust_trees() {
                tick.ask_rust_locks();
            }
            let status = tick.node(0, run, &Replaced::default());
            if tick.cx.despawning {
                tick.halt(Branch { start: run.end, end: tick.runs.len() });
                tick.runs.truncate(run.end);
                tick.out.events.push(Event::Despawn);
            }
            status
        });
        self.settle(first_event, out);
        status
    }

    /// Halts what runs, whatever its lock.
    pub fn halt(&mut self, host: &mut impl Host, out: &mut Output) {
        if !self.despawned {
            self.advance(host, out, |tick, run| tick.halt(run));
            out.events.extend(self.despawned.then_some(Event::Despawn));
        }
    }

    pub fn despawn(&mut self, host: &mut impl Host, out: &mut Output) {
        self.halt(host, out);
        if !core::mem::replace(&mut self.despawned, true) {
            out.events.push(Event::Despawn);
        }
    }

    /// Hands `step` the whole running branch. What it leaves running takes that branch's place.
    #[inline]
    pub(super) fn advance<H: Host, T>(
        &mut self,
        host: &mut H,
        out: &mut Output,
        step: impl FnOnce(&mut Tick<H>, Branch) -> T,
    ) -> T {
        let Self { program, previous, cooldown_groups, memory, runs, .. } = self;
        let (run, declared) = (Branch { start: 0, end: runs.len() }, &program.model.variables);
        let cx = Context {
            model: &program.model,
            seed: self.seed,
            now: self.now,
            round: 0,
            despawning: self.despawned,
            variables: &mut self.variables,
            declared,
            pack_values: BTreeMap::new(),
            rust_memory: &mut self.rust_memory,
        };
        let mut tick = Tick { program, cx, previous, cooldown_groups, memory, runs, host, out };
        let result = step(&mut tick, run);
        self.despawned = tick.cx.despawning;
        while let Some((variable, of_pack)) = tick.cx.pack_values.pop_first() {
            let value = core::mem::replace(&mut tick.cx.variables[variable], of_pack);
            tick.out.writes.extend((value != of_pack).then_some(Write { variable, how: Assignment::Set, value }));
        }
        tick.runs.drain(run.range());
        result
    }

    /// Leaves the agent as the next tick finds it, but for what the game writes meanwhile.
    fn settle(&mut self, mut first_event: usize, out: &mut Output) {
        let Program { model, defaults, one_tick, .. } = &*self.program;
        for ((word, sent), bits) in (0..).zip(&mut self.synced).zip(sync_words(model, &self.variables)) {
            if core::mem::replace(sent, bits) != bits {
                out.events.insert(first_event, Event::Sync { word, bits });
                first_event += 1;
            }
        }
        self.previous.copy_from_slice(&self.variables);
        self.now = self.now.wrapping_add(1);
        if !one_tick.is_empty() {
            one_tick.iter().for_each(|&variable| self.variables[variable] = defaults[variable]);
            self.set_flags();
        }
    }

    fn set_flags(&mut self) {
        for (_, play, timing) in self.runs.iter().filter_map(|run| run.action(&self.program)) {
            for flag in timing.flags.iter().filter(|_| !play.is_played_out(timing, self.now)) {
                if play.speed.window(flag.window.frames()).contains(&play.frame(self.now)) {
                    self.variables[flag.variable] = Constant::Bool(true);
                }
            }
        }
        self.set_rust_flags();
    }
}

fn sync_words(model: &Model, values: &[Constant]) -> impl Iterator<Item = u32> {
    let synced = model.variables.iter().zip(values).filter(|(variable, _)| variable.sync);
    let words = synced.map(|(_, &value)| match value {
        Constant::Int(value) => [Some(value.cast_unsigned()), None],
        Constant::Float(value) => [Some(value.to_bits()), None],
        Constant::Bool(value) => [Some(value.into()), None],
        Constant::Member(id, member) => [Some(model.enums[id].members[member].value.cast_unsigned()), None],
        Constant::Id(id) => [Some(id as u32), Some((id >> 32) as u32)],
    });
    words.flatten().flatten()
}
