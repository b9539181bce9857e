//! Which monsters two sets of sheets differ for. Where a cell is, and how it is spelt, makes no difference.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::model::{
    Action, Body, Constant, Effects, Expr, Formula, Model, Node, NodeKind, Pattern, Scope, Statement, Step,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    /// Only its stats, or what its variables are at spawn. The same compiled tree can play it.
    Stats,
    Rules,
}

/// One for each monster. The models have no [`misfits`](super::misfits).
pub fn changes(old: &Model, new: &Model) -> Vec<Change> {
    let mut same = Same { old, new, trees: BTreeMap::new() };
    let (mut same_rules, mut same_defaults) = (true, true);
    for (a, b) in old.variables.iter().zip(&new.variables) {
        let same_default = same.expr(&a.default, &b.default);
        same_rules &= same.cell(&a.each_tick, &b.each_tick) && (same_default || a.scope != Scope::Signal);
        same_defaults &= same_default;
    }
    let monsters = old.monsters.iter().zip(&new.monsters).map(|(a, b)| {
        if !same_rules || !same.tree(a.tree, b.tree) {
            Change::Rules
        } else if !same_defaults || !pairs(&a.stats, &b.stats, |a, b| a.map(value) == b.map(value)) {
            Change::Stats
        } else {
            Change::None
        }
    });
    monsters.collect()
}

struct Same<'a> {
    old: &'a Model,
    new: &'a Model,
    trees: BTreeMap<(usize, usize), bool>,
}

impl Same<'_> {
    fn tree(&mut self, a: usize, b: usize) -> bool {
        if let Some(&known) = self.trees.get(&(a, b)) {
            return known;
        }
        let (old, new) = (&self.old.trees[a], &self.new.trees[b]);
        let same = old.name == new.name
            && match (&old.body, &new.body) {
                (Body::Nodes(a), Body::Nodes(b)) => self.node(a, b),
                (Body::Patterns(a), Body::Patterns(b)) => pairs(a, b, |a, b| self.pattern(a, b)),
                (Body::Rust(_), Body::Rust(_)) => true,
                _ => false,
            };
        self.trees.insert((a, b), same);
        same
    }

    fn step(&mut self, a: Step, b: Step) -> bool {
        match (a, b) {
            (Step::Action(a), Step::Action(b)) => a == b && self.action(&self.old.actions[a], &self.new.actions[b]),
            (Step::Tree(a), Step::Tree(b)) => self.tree(a, b),
            _ => false,
        }
    }

    fn node(&mut self, a: &Node, b: &Node) -> bool {
        let own = match (&a.kind, &b.kind) {
            (NodeKind::Set(a), NodeKind::Set(b)) => self.effects(a, b),
            (NodeKind::Parallel { success: a, .. }, NodeKind::Parallel { success: b, .. }) => self.cell(a, b),
            (a, b) => a.name() == b.name(),
        };
        own && pairs(&a.formulas(), &b.formulas(), |a, b| self.expr(&a.value, &b.value))
            && pairs(a.step().as_slice(), b.step().as_slice(), |&a, &b| self.step(a, b))
            && pairs(&a.children, &b.children, |a, b| self.node(a, b))
    }

    fn pattern(&mut self, a: &Pattern, b: &Pattern) -> bool {
        fn cells(it: &Pattern) -> [&Option<Formula>; 8] {
            [
                &it.when,
                &it.weight,
                &it.min_frames,
                &it.cancel_when,
                &it.cooldown,
                &it.first_delay,
                &it.uses,
                &it.no_repeat,
            ]
        }
        (&a.name, a.priority, a.interrupt, a.cancel_to) == (&b.name, b.priority, b.interrupt, b.cancel_to)
            && a.cooldown_group.map(|it| &self.old.cooldown_groups[it])
                == b.cooldown_group.map(|it| &self.new.cooldown_groups[it])
            && pairs(&cells(a), &cells(b), |a, b| self.cell(a, b))
            && pairs(&a.step_conditions, &b.step_conditions, |a, b| self.cell(a, b))
            && pairs(&a.steps.value, &b.steps.value, |&a, &b| self.step(a, b))
    }

    fn action(&self, a: &Action, b: &Action) -> bool {
        let [cells_a, cells_b] = [a, b].map(|it| [&it.frames, &it.min_frames, &it.speed, &it.until, &it.fail_when]);
        let [effects_a, effects_b] = [a, b].map(|it| [&it.on_start, &it.on_tick, &it.on_done, &it.on_cancel]);
        (&a.cancel_windows, &a.flags, &a.marks) == (&b.cancel_windows, &b.flags, &b.marks)
            && a.tests_until_on_entry == b.tests_until_on_entry
            && pairs(&cells_a, &cells_b, |a, b| self.cell(a, b))
            && pairs(&effects_a, &effects_b, |a, b| pairs(a.as_slice(), b.as_slice(), |a, b| self.effects(a, b)))
    }

    fn effects(&self, a: &Effects, b: &Effects) -> bool {
        pairs(&a.value, &b.value, |a, b| match (a, b) {
            (
                Statement::Assign { variable, how, value },
                Statement::Assign { variable: to, how: way, value: other },
            ) => (variable, how) == (to, way) && self.expr(value, other),
            (&Statement::Reset(a), &Statement::Reset(b)) => self.old.trees[a].name == self.new.trees[b].name,
            _ => a == b,
        })
    }

    fn cell(&self, a: &Option<Formula>, b: &Option<Formula>) -> bool {
        pairs(a.as_slice(), b.as_slice(), |a, b| self.expr(&a.value, &b.value))
    }

    fn expr(&self, a: &Expr, b: &Expr) -> bool {
        let own = match (a, b) {
            (&Expr::Constant(a), &Expr::Constant(b)) => value(a) == value(b),
            (&Expr::Condition(a), &Expr::Condition(b)) => {
                let (a, b) = (&self.old.conditions[a], &self.new.conditions[b]);
                a.name == b.name && self.cell(&a.when, &b.when)
            }
            (Expr::Binary(a, ..), Expr::Binary(b, ..)) => a == b,
            (Expr::Call(a, ..), Expr::Call(b, ..)) => a == b,
            _ => a == b,
        };
        own && pairs(a.operands(), b.operands(), |a, b| self.expr(a, b))
    }
}

/// Leaves out where a member's enum is among the enums.
fn value(constant: Constant) -> Value {
    constant.into()
}

fn pairs<T>(a: &[T], b: &[T], mut same: impl FnMut(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}
