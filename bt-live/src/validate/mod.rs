//! Whether a model from a file is one that the interpreter can play: a checksum only shows that nobody slipped.

mod expr;
mod tree;

use alloc::vec;
use alloc::vec::Vec;

use bt_rules::model::{Action, Model, Scope, Type, Variable};

use self::expr::Reads;

/// Twice the sheets' limit, since conversions add levels that they don't count.
const NESTING: usize = 130;
const NODES: usize = 30_000;
const FLAGS: usize = 64;

pub fn is_valid(model: &Model) -> bool {
    let (conditions, trees) = (vec![None; model.conditions.len()], vec![None; model.trees.len()]);
    Validator { model, conditions, trees }.model().is_some()
}

/// Each check gives `None` for a fault.
struct Validator<'a> {
    model: &'a Model,
    /// Those that have passed. A circle shows as nesting that is too deep.
    conditions: Vec<Option<(Size, Reads)>>,
    trees: Vec<Option<Size>>,
}

/// With named conditions and subtrees written out.
#[derive(Clone, Copy)]
struct Size {
    depth: usize,
    nodes: usize,
}

impl Size {
    const LEAF: Self = Self { depth: 0, nodes: 1 };

    fn adopt(&mut self, child: Self) -> Option<()> {
        *self = Self { depth: self.depth.max(child.depth + 1), nodes: self.nodes + child.nodes };
        require(self.depth <= NESTING && self.nodes <= NODES)
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Validator<'_> {
    fn model(&mut self) -> Option<()> {
        let model = self.model;
        let count = |scope| model.variables.iter().filter(|it| it.scope == scope).count();
        require(model.tick_rate > 0 && count(Scope::Flag) <= FLAGS && count(Scope::PackSize) <= 1)?;
        model.stats.iter().try_for_each(|stat| self.constant(stat.ty.zero()))?;
        model.constants.iter().try_for_each(|&(_, value)| self.constant(value))?;
        for monster in &model.monsters {
            require(monster.tree < model.trees.len() && monster.stats.len() == model.stats.len())?;
            let bases = core::iter::successors(monster.base, |&base| model.monsters.get(base)?.base);
            bases.enumerate().try_for_each(|(steps, base)| require(steps.max(base) < model.monsters.len()))?;
            for (value, stat) in monster.stats.iter().zip(&model.stats) {
                value.iter().try_for_each(|&value| self.constant(value).and(require(value.ty() == stat.ty)))?;
            }
        }
        model.variables.iter().try_for_each(|variable| self.variable(variable))?;
        (0..model.conditions.len()).try_for_each(|condition| self.condition(condition, 0).map(drop))?;
        model.actions.iter().try_for_each(|action| self.action(action))?;
        (0..model.trees.len()).try_for_each(|tree| self.tree(tree, 0).map(drop))
    }

    fn variable(&mut self, variable: &Variable) -> Option<()> {
        self.constant(variable.ty.zero())?;
        self.typed(&variable.default, variable.ty, Reads::Stats)?;
        self.cells(&variable.each_tick, variable.ty, Reads::Variables)?;
        match variable.scope {
            Scope::Agent => Some(()),
            Scope::Signal | Scope::Group => require(variable.each_tick.is_none()),
            Scope::Flag => require(variable.each_tick.is_none() && variable.ty == Type::Bool),
            Scope::PackSize => require(variable.each_tick.is_none() && variable.ty == Type::Int),
        }
    }

    fn action(&mut self, action: &Action) -> Option<()> {
        let model = self.model;
        self.cells(action.frames.iter().chain(&action.min_frames), Type::Int, Reads::Stats)?;
        self.cells(&action.speed, Type::Float, Reads::Rust)?;
        self.cells(action.until.iter().chain(&action.fail_when), Type::Bool, Reads::Rust)?;
        action.effects().try_for_each(|effects| self.effects(effects))?;
        let is_flag = |variable: usize| model.variables.get(variable).is_some_and(|it| it.scope == Scope::Flag);
        require(action.flags.iter().all(|flag| is_flag(flag.variable)))?;
        let mut windows = action.cancel_windows.iter().chain(action.flags.iter().map(|flag| &flag.window));
        require(windows.all(|window| !window.frames().is_empty()))?;
        require(action.marks.iter().all(|mark| mark.name < model.marks.len()))?;
        require(action.columns.len() == model.action_columns.len())
    }
}
