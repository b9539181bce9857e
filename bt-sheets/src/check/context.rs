//! What the checks share: the order of trees and conditions, and which monsters use what.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Condition, Constant, Effects, Expr, Formula, Model, Monster, Step};

use super::graph::{self, Order};
use crate::diagnostic::Location;
use crate::limits;
use crate::lower::Draft;

pub(super) struct Context<'a> {
    pub draft: &'a Draft<'a>,
    pub model: &'a Model,
    pub trees: Order,
    pub conditions: Order,
    /// For each tree, the monsters whose root it is.
    monsters: Vec<Vec<&'a Monster>>,
    /// For each action and then each tree, the roots that reach it.
    roots: Vec<Vec<usize>>,
}

impl<'a> Context<'a> {
    pub fn new(draft: &'a Draft) -> Self {
        let model = &draft.model;
        let mut monsters = vec![Vec::new(); model.trees.len()];
        for monster in model.monsters.iter().filter(|monster| monster.tree < model.trees.len()) {
            monsters[monster.tree].push(monster);
        }
        let first_tree = model.actions.len();
        let parts = model.trees.iter().map(|tree| graph::distinct(tree.steps().map(|(step, _)| slot(model, step))));
        let parts: Vec<_> = parts.collect();
        let mut roots = vec![Vec::new(); first_tree + model.trees.len()];
        for root in (0..model.trees.len()).filter(|&root| !monsters[root].is_empty()) {
            let mut pending = vec![first_tree + root];
            // A tree that has more parts than this is refused anyway.
            let mut budget = 2 * limits::NODES;
            while let Some(part) = pending.pop().filter(|_| budget > 0) {
                if roots[part].last() != Some(&root) {
                    roots[part].push(root);
                    pending.extend(part.checked_sub(first_tree).map_or(&[][..], |tree| &parts[tree]));
                    budget -= 1;
                }
            }
        }
        let subtrees = |parts: &Vec<usize>| parts.iter().filter_map(|part| part.checked_sub(first_tree)).collect();
        let trees = graph::order(&parts.iter().map(subtrees).collect::<Vec<_>>());
        let conditions = graph::order(&model.conditions.iter().map(used_conditions).collect::<Vec<_>>());
        Self { draft, model, trees, conditions, monsters, roots }
    }

    /// Every action and tree.
    pub fn owners(&self) -> impl Iterator<Item = Step> + use<> {
        (0..self.model.actions.len()).map(Step::Action).chain((0..self.model.trees.len()).map(Step::Tree))
    }

    pub fn users(&self, owner: Step) -> impl Iterator<Item = &'a Monster> {
        self.roots[slot(self.model, owner)].iter().flat_map(|&root| &self.monsters[root]).copied()
    }

    pub fn effects(&self, owner: Step) -> Vec<&'a Effects> {
        match owner {
            Step::Action(action) => self.model.actions[action].effects().collect(),
            Step::Tree(tree) => self.model.trees[tree].effects().collect(),
        }
    }

    /// Every expression in the rows of `owner`, with its cell.
    pub fn expressions(&self, owner: Step) -> Vec<(&'a Expr, &'a Location)> {
        let formulas: Vec<&Formula> = match owner {
            Step::Action(action) => self.model.actions[action].formulas().collect(),
            Step::Tree(tree) => self.model.trees[tree].formulas().collect(),
        };
        let assigned =
            self.effects(owner).into_iter().flat_map(|it| it.assignments().map(|(_, value)| (value, &it.at)));
        formulas.into_iter().map(|formula| (&formula.value, &formula.at)).chain(assigned).collect()
    }

    /// The cases in which `expressions` of `owner` must be tried: one if they are constant, one for each monster
    /// that uses it if they read stats, and none if they depend on the fight.
    pub fn cases<'e>(
        &self,
        owner: Step,
        expressions: impl IntoIterator<Item = &'e Expr>,
    ) -> impl Iterator<Item = Case<'a>> {
        let (mut reads_stats, mut changes) = (false, false);
        for term in expressions.into_iter().flat_map(Expr::terms) {
            reads_stats |= matches!(term, Expr::Stat(_));
            changes |= matches!(term, Expr::Variable(_) | Expr::Previous(_) | Expr::Condition(_));
        }
        let constant = (!changes && !reads_stats).then_some(None);
        let monsters = (!changes && reads_stats).then(|| self.users(owner).map(Some));
        let model = self.model;
        constant.into_iter().chain(monsters.into_iter().flatten()).map(move |monster| Case { model, monster })
    }

    /// The value of a formula that is the same for all monsters at all times. For warnings only: it follows
    /// named conditions, so they must have no cycle.
    pub fn constant(&self, formula: &Option<Formula>) -> Option<Constant> {
        evaluate(self.model, &formula.as_ref()?.value, Values::default())
    }
}

fn used_conditions(condition: &Condition) -> Vec<usize> {
    let terms = condition.when.iter().flat_map(|when| when.value.terms());
    graph::distinct(terms.filter_map(|term| if let Expr::Condition(index) = *term { Some(index) } else { None }))
}

fn slot(model: &Model, step: Step) -> usize {
    match step {
        Step::Action(action) => action,
        Step::Tree(tree) => model.actions.len() + tree,
    }
}

/// One monster's stats, or none. It prints as `` for `Ogre` ``, or as nothing.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    model: &'a Model,
    monster: Option<&'a Monster>,
}

impl Case<'_> {
    pub fn number(self, expr: &Expr) -> Option<f64> {
        let stats = self.monster.map_or(&[][..], |monster| &monster.stats);
        evaluate(self.model, expr, Values { stats, ..Values::default() })?.number()
    }

    pub fn int(self, expr: &Expr) -> Option<i32> {
        self.number(expr).map(|value| value as i32)
    }
}

impl std::fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.monster.map_or(Ok(()), |monster| write!(f, " for `{}`", monster.key))
    }
}
