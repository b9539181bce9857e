//! One agent in the middle of a tick: what every kind of node reads and writes.

use alloc::vec::Vec;

use super::branch::{self, Branch, Run, State};
use super::host::{Context, Host, Note, Output, Write};
use super::program::{Kind, Program};
use crate::eval::{Inputs, evaluate_with, holds};
use crate::math::deadline;
use crate::model::{Constant, Effects, Expr, Formula, NodeKind, Scope, Site, Statement};
use crate::random::Draw;
use crate::trace::Finding;

pub struct Tick<'a, H> {
    pub program: &'a Program,
    pub cx: Context<'a>,
    pub previous: &'a [Constant],
    pub cooldown_groups: &'a mut [u32],
    pub memory: &'a mut [u32],
    /// What the last tick left running, and after it what this one does. A node that finishes leaves nothing here.
    pub runs: &'a mut Vec<Run>,
    pub host: &'a mut H,
    pub out: &'a mut Output,
}

impl<H: Host> Inputs for Tick<'_, H> {
    #[inline]
    fn stat(&self, index: usize) -> Option<Constant> {
        self.program.stats()[index]
    }

    #[inline]
    fn variable(&self, index: usize) -> Option<Constant> {
        Some(self.cx.variables[index])
    }

    #[inline]
    fn previous(&self, index: usize) -> Option<Constant> {
        Some(self.previous[index])
    }

    fn code(&mut self, condition: usize) -> Option<bool> {
        Some(self.host.condition(condition, &self.cx))
    }

    fn draw(&self, Site(site): Site) -> Option<Draw> {
        Some(self.draw_at(site as usize))
    }
}

impl<H: Host> Tick<'_, H> {
    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Option<Constant> {
        evaluate_with(&self.program.model, expr, self)
    }

    #[inline]
    pub fn holds(&mut self, condition: &Expr) -> bool {
        holds(&self.program.model, condition, self) == Some(true)
    }

    /// False for an empty cell.
    #[inline]
    pub fn cell_holds(&mut self, cell: &Option<Formula>) -> bool {
        cell.as_ref().is_some_and(|cell| self.holds(&cell.value))
    }

    /// A weight or a speed: 1 for an empty cell.
    pub fn factor(&mut self, cell: Option<&Formula>) -> f32 {
        if let Some(Constant::Float(factor)) = cell.and_then(|cell| self.value(&cell.value)) { factor } else { 1.0 }
    }

    /// The tick on which a timer of this length ends, if it starts now.
    pub fn timer(&mut self, length: &Formula) -> u32 {
        let ticks = if let Some(Constant::Int(ticks)) = self.value(&length.value) { ticks } else { 0 };
        deadline(self.cx.now, ticks)
    }

    pub fn draw_at(&self, site: usize) -> Draw {
        Draw::new(self.cx.seed, self.cx.now, site as u32, self.cx.round)
    }

    #[inline]
    pub fn note(&mut self, node: usize, finding: Finding) {
        if H::TRACED {
            self.host.note(Note { node, finding, variables: self.cx.variables, events: self.out.events.len() });
        }
    }

    /// The tick until which `branch` is locked, if it is.
    #[inline]
    pub fn lock(&self, branch: Branch) -> Option<u32> {
        Some(branch::locked_until(&self.runs[branch.range()], self.program, self.cx.now)).filter(|&it| it > self.cx.now)
    }

    /// What the node at the top of `branch` has kept.
    #[inline]
    pub fn state(&self, branch: Branch) -> Option<&State> {
        branch.is_running().then(|| &self.runs[branch.start].state)
    }

    #[inline]
    pub fn number(&self, branch: Branch) -> Option<u32> {
        if let &State::Number(number) = self.state(branch)? { Some(number) } else { None }
    }

    /// The position and the node of the child of `node` that `branch` runs in.
    #[inline]
    pub fn running_child(&self, node: usize, branch: Branch) -> Option<(usize, usize)> {
        let first = self.runs[branch.range()].first()?.node;
        self.program.children(node).enumerate().find(|&(_, child)| first < self.program.nodes[child].end)
    }

    #[inline]
    pub fn cell_effects(&mut self, cell: &Option<Effects>) {
        if let Some(effects) = cell {
            self.effects(effects);
        }
    }

    pub fn effects(&mut self, effects: &Effects) {
        for statement in &effects.value {
            match *statement {
                Statement::Despawn => self.cx.despawning = true,
                Statement::Reset(tree) => self.reset(Some(tree)),
                Statement::ResetAll => self.reset(None),
                Statement::Assign { variable, how, ref value } => match self.value(value) {
                    Some(value) if self.cx.declared[variable].scope == Scope::Group => {
                        self.out.writes.push(Write { variable, how, value });
                    }
                    Some(value) => Write { variable, how, value }.apply(self.cx.variables),
                    None => {}
                },
            }
        }
    }

    /// Starts the timers of one tree again, or of all.
    pub fn reset(&mut self, tree: Option<usize>) {
        let Program { nodes, model, .. } = self.program;
        for node in nodes.iter().filter(|node| tree.is_none_or(|tree| model.trees[node.tree].origin == tree)) {
            match &node.kind {
                Kind::Node(kind) if matches!(**kind, NodeKind::Cooldown(_)) => self.memory[node.word] = 0,
                Kind::Row(row) => {
                    for word in [row.cooldown_end, row.starts, row.no_repeat].into_iter().flatten() {
                        self.memory[word] = 0;
                    }
                    if let Some(group) = row.pattern.cooldown_group {
                        self.cooldown_groups[group] = 0;
                    }
                    if let Some((word, delay)) = row.delay_end.zip(row.pattern.first_delay.as_ref()) {
                        self.memory[word] = self.timer(delay);
                    }
                }
                _ => {}
            }
        }
        self.reset_rust(tree);
    }
}
