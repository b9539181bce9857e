//! Moving an agent in mid-fight to a program made from edited sheets.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::agent::Agent;
use super::branch::{Run, State, locked_until};
use super::host::{Host, Output};
use super::program::{Kind, Program};
use super::rust_tree;
use crate::eval::{Values, evaluate};
use crate::math::count;
use crate::model::Constant;

impl Agent {
    /// Moves to `program`, whose model has the same variables, actions and marks. It emits nothing.
    ///
    /// Cooldowns and `uses` are kept by name, and a running action keeps the frames that it started with. If what runs
    /// has no place in the new tree, the old one goes on until it is unlocked. That tick halts it, and starts the new one.
    pub fn reload(&mut self, program: &Arc<Program>) {
        self.next_program = None;
        let moved =
            if self.program.keys == program.keys { Some(mem::take(&mut self.runs)) } else { self.runs_in(program) };
        match moved {
            Some(runs) => self.move_to(program.clone(), runs),
            None => self.next_program = Some(program.clone()),
        }
    }

    /// Whether it still plays the program from before a reload.
    pub fn is_reloading(&self) -> bool {
        self.next_program.is_some()
    }

    /// Moves to `program` at once and with nothing carried. What has no place there is dropped, with no event.
    pub fn reload_now(&mut self, program: &Arc<Program>) {
        self.reload(program);
        if self.is_reloading() {
            self.runs.clear();
            self.reload(program);
        }
        for run in &mut self.runs {
            match (&mut run.state, program.row(run.node)) {
                (State::Action(play), _) => play.kept = None,
                (State::Row { since, locked_until }, Some(row)) => *locked_until = row.locked_until(program, *since),
                _ => {}
            }
        }
    }

    /// Moves to the new program if it can by now. A tick begins with this.
    #[inline]
    pub fn finish_reload(&mut self, host: &mut impl Host, out: &mut Output) {
        let Some(program) = self.next_program.take().filter(|_| !self.despawned) else { return };
        self.ask_rust_locks(host);
        self.reload(&program);
        if self.is_reloading() && locked_until(&self.runs, &self.program, self.now) <= self.now {
            self.halt(host, out);
            self.reload(&program);
        }
    }

    /// What runs, by the nodes of `new`. `None` unless all of it has a place there.
    fn runs_in(&self, new: &Program) -> Option<Vec<Run>> {
        let (old, mut runs) = (&*self.program, self.runs.clone());
        // From the leaves up: a node that has something running below it goes where that does.
        for index in (0..runs.len()).rev() {
            let node = self.runs[index].node;
            let mut below =
                self.runs.iter().zip(&runs).skip(index + 1).take_while(|(it, _)| it.node < old.nodes[node].end);
            let ancestor = |(then, now): (&Run, &Run)| {
                let (mut then, mut now) = (then.node, now.node);
                while then != node {
                    (then, now) = (old.nodes[then].parent, new.nodes[now].parent);
                }
                now
            };
            runs[index].node = match below.next().map(ancestor) {
                Some(first) => below.all(|it| ancestor(it) == first).then_some(first)?,
                None => new.keys.nodes.iter().position(|&key| key == old.keys.nodes[node])?,
            };
        }
        Some(runs)
    }

    /// `runs` are those of the agent, or taken from it, by the nodes of `new`.
    fn move_to(&mut self, new: Arc<Program>, mut runs: Vec<Run>) {
        let old = mem::replace(&mut self.program, new);
        let new = &*self.program;
        for (index, run) in runs.iter_mut().enumerate() {
            let before = self.runs.get(index).map_or(run.node, |run| run.node);
            if let (State::Action(play), Kind::Action(_, then), Kind::Action(_, now)) =
                (&mut run.state, &old.nodes[before].kind, &new.nodes[run.node].kind)
            {
                play.kept = Some(play.kept.as_ref().unwrap_or(then)).filter(|kept| *kept != now).cloned();
            }
        }
        self.runs = runs;
        // The variable for `pack_size()` is the last, and may come or go.
        for values in [&mut self.variables, &mut self.previous] {
            values.truncate(new.defaults.len());
            values.extend_from_slice(&new.defaults[values.len()..]);
        }
        let (groups, timers) = (&old.model.cooldown_groups, &self.cooldown_groups);
        let timer = |name| groups.iter().position(|it| it == name).map_or(0, |group| timers[group]);
        self.cooldown_groups = new.model.cooldown_groups.iter().map(timer).collect();
        self.rust_memory = rust_tree::moved_memory(mem::take(&mut self.rust_memory), &old, new);
        if old.keys.words != new.keys.words {
            self.memory = self.memory_from(&old);
        }
    }

    fn memory_from(&self, old: &Program) -> Vec<u32> {
        let (new, mut memory) = (&*self.program, vec![0; self.program.words]);
        // A new `first_delay` counts from the spawn. One that draws at random is taken as over.
        let values = Values { stats: new.stats(), variables: &self.variables, previous: &self.previous };
        for row in (0..new.nodes.len()).filter_map(|node| new.row(node)) {
            if let Some((word, delay)) = row.delay_end.zip(row.pattern.first_delay.as_ref())
                && let Some(Constant::Int(ticks)) = evaluate(&new.model, &delay.value, values)
            {
                memory[word] = count(ticks);
            }
        }
        for (word, key) in memory.iter_mut().zip(&new.keys.words) {
            *word = old.keys.words.iter().position(|it| it == key).map_or(*word, |before| self.memory[before]);
        }
        memory
    }
}
