//! One agent in the middle of a tick: what every kind of node reads and writes.

use super::attachments::Attachments;
use super::branch::{self, Branch, State};
use super::code::{Code, Inputs, Statement};
use super::host::{Context, Host, Note, Output, Write};
use super::kind::Kind;
use super::program::Program;
use super::variables::Blackboard;
use super::word::Word;
use crate::math::deadline;
use crate::model::Site;
use crate::random::Draw;
use crate::trace::Finding;

pub struct Tick<'a, B, H> {
    pub program: &'a Program,
    pub cx: Context<'a, B>,
    pub memory: &'a mut [u32],
    pub attachments: &'a mut Attachments,
    pub host: &'a mut H,
    pub out: &'a mut Output,
    /// How many of `out.runs` the last tick left.
    pub earlier_runs: usize,
    /// Whether what would start next fails instead. See [`Context::is_leaving`].
    pub is_closed: bool,
}

impl<B: Blackboard, H: Host<B>> Inputs for Tick<'_, B, H> {
    #[inline]
    fn variable(&self, variable: usize) -> Word {
        self.cx.variables.value(variable)
    }

    #[inline]
    fn previous(&self, variable: usize) -> Word {
        self.cx.variables.previous(variable)
    }

    fn draw(&mut self, Site(site): Site) -> Draw {
        self.draw_at(site as usize)
    }

    fn ask_rust(&mut self, condition: usize) -> bool {
        self.host.condition(condition, &self.cx)
    }
}

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    #[inline(always)]
    pub fn holds(&mut self, condition: &Code) -> bool {
        self.value(condition).bool()
    }

    /// False for an empty cell.
    #[inline(always)]
    pub fn cell_holds(&mut self, cell: &Option<Code>) -> bool {
        cell.as_ref().is_some_and(|cell| self.holds(cell))
    }

    /// A weight or a speed: 1 for an empty cell.
    #[inline]
    pub fn factor(&mut self, cell: Option<&Code>) -> f32 {
        cell.map_or(1.0, |cell| self.operand(cell).float())
    }

    /// The tick on which a timer of this length ends, if it starts now.
    pub fn timer(&mut self, length: &Code) -> u32 {
        deadline(self.cx.now, self.operand(length).int())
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
        branch::lock(&self.out.runs[branch.range()], self.program, self.attachments, self.cx.now)
    }

    /// What the node at the top of `branch` has kept.
    #[inline]
    pub fn state(&self, branch: Branch) -> Option<State> {
        branch.is_running().then(|| self.out.runs[branch.start].state)
    }

    #[inline]
    pub fn number(&self, branch: Branch) -> Option<u32> {
        if let State::Number(number) = self.state(branch)? { Some(number) } else { None }
    }

    /// The child of `node` that `branch` runs in.
    #[inline]
    pub fn running_child(&self, node: usize, branch: Branch) -> Option<usize> {
        branch.is_running().then(|| self.program.child_toward(node, self.out.runs[branch.start].node()))
    }

    #[inline]
    pub fn effects(&mut self, effects: &[Statement]) {
        effects.iter().for_each(|statement| self.execute(statement));
    }

    /// Starts the timers of one tree again, or of all.
    #[cold]
    pub fn reset(&mut self, tree: Option<usize>) {
        let Program { nodes, model, .. } = self.program;
        for node in nodes.iter().filter(|node| tree.is_none_or(|tree| model.trees[node.tree].origin == tree)) {
            match &node.kind {
                Kind::Cooldown(_) => self.memory[node.word] = 0,
                Kind::Row(row) => {
                    let [timers @ .., _, _] = row.words();
                    timers.into_iter().flatten().for_each(|word| self.memory[word] = 0);
                    row.cooldown_group.inspect(|&group| self.cx.variables.set_cooldown(group, 0));
                    if let Some((word, delay)) = &row.first_delay {
                        self.memory[*word] = self.timer(delay);
                    }
                }
                _ => {}
            }
        }
        self.reset_rust(tree);
    }

    #[inline(never)]
    fn execute(&mut self, statement: &Statement) {
        match *statement {
            Statement::Set(variable, ref value) => {
                let value = self.value(value);
                self.cx.variables.set(variable, value);
            }
            Statement::Share(variable, how, ref value) => {
                let value = self.value(value).constant(self.program.model.variables[variable].ty);
                self.out.writes.push(Write { variable, how, value });
            }
            Statement::Despawn => self.cx.despawning = true,
            Statement::Reset(tree) => self.reset(tree),
        }
    }
}
