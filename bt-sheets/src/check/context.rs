//! What the checks share: the order of trees and conditions, and which monsters use what.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Action, Condition, Constant, Effects, Expr, Formula, Model, Monster, Pattern, Step};
use bt_rules::timing::Speed;

use super::graph::{self, Order};
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::limits;
use crate::lower::{Draft, Once};

pub(super) struct Context<'a> {
    pub draft: &'a Draft<'a>,
    pub model: &'a Model,
    pub trees: Order,
    pub conditions: Order,
    /// Every action, each after its base.
    actions: Vec<usize>,
    /// For each typed tree, its copies.
    pub copies: Vec<Vec<usize>>,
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
        let parts = model.trees.iter().map(|tree| graph::distinct(tree.steps().map(|(step, _)| number(model, step))));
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
        let bases: Vec<_> = draft.action_bases.iter().map(|&base| Vec::from_iter(base)).collect();
        let mut copies = vec![Vec::new(); draft.typed_trees.len()];
        model.trees.iter().enumerate().for_each(|(index, tree)| copies[tree.origin].push(index));
        Self { draft, model, trees, conditions, actions: graph::order(&bases).inner_first, copies, monsters, roots }
    }

    /// Every action, each after its base, so that a fault is told of the row in which it was typed.
    pub fn actions(&self) -> impl Iterator<Item = usize> {
        self.actions.iter().copied()
    }

    /// Every action, and every copy of every tree.
    pub fn owners(&self) -> impl Iterator<Item = Step> {
        self.actions().map(Step::Action).chain((0..self.model.trees.len()).map(Step::Tree))
    }

    /// Reports what is found for each of some actions or copies, which may share cells, once for each cell.
    pub fn report_each(found: impl Iterator<Item = Vec<Diagnostic>>, diagnostics: &mut Diagnostics) {
        let mut once = Once::default();
        found.for_each(|found| once.report(found, diagnostics));
    }

    /// The steps of a typed tree's `pattern` in each of its copies, or `None` where it names an empty slot.
    pub fn steps_in_copies(&self, tree: usize, pattern: &Pattern) -> impl Iterator<Item = Option<Vec<Step>>> {
        let slots = &self.draft.slots;
        let has_slots = pattern.steps.value.iter().any(|&step| slots.of(step).is_some());
        self.copies[tree].iter().take(if has_slots { usize::MAX } else { 1 }).map(move |&copy| {
            let filled = &self.model.trees[copy].slots;
            let action = |slot: usize| filled.iter().find(|(name, _)| *name == slots.columns[slot].0)?.1;
            let fill = |&step| slots.of(step).map_or(Some(step), |slot| action(slot).map(Step::Action));
            pattern.steps.value.iter().map(fill).collect()
        })
    }

    /// Every expression that a tick may evaluate, once for each cell in which it was typed. Named conditions come first.
    pub fn typed_expressions(&self) -> impl Iterator<Item = (&'a Expr, &'a Location)> {
        let Draft { model, typed_trees, .. } = self.draft;
        let conditions = model.conditions.iter().filter_map(|condition| condition.when.as_ref());
        let each_tick = model.variables.iter().filter_map(|variable| variable.each_tick.as_ref());
        let of_actions = model
            .actions
            .iter()
            .flat_map(|action| action.expressions().filter(|(_, at)| Self::is_in_row(at, &action.at)));
        let formulas = conditions.chain(each_tick).map(|formula| (&formula.value, &formula.at));
        formulas.chain(of_actions).chain(typed_trees.iter().flat_map(|tree| tree.expressions()))
    }

    /// Whether `cell` is in the row of `key`, and so not inherited.
    pub fn is_in_row(cell: &Location, key: &Location) -> bool {
        let row = |at: &Location| at.cell.map(|(row, _)| row);
        (row(cell), &cell.tab, &cell.file) == (row(key), &key.tab, &key.file)
    }

    pub fn users(&self, owner: Step) -> impl Iterator<Item = &'a Monster> {
        self.roots[number(self.model, owner)].iter().flat_map(|&root| &self.monsters[root]).copied()
    }

    pub fn effects(&self, owner: Step) -> Vec<&'a Effects> {
        match owner {
            Step::Action(action) => self.model.actions[action].effects().collect(),
            Step::Tree(tree) => self.model.trees[tree].effects().collect(),
        }
    }

    /// Every expression in the rows of `owner`, with its cell.
    pub fn expressions(&self, owner: Step) -> Vec<(&'a Expr, &'a Location)> {
        match owner {
            Step::Action(action) => self.model.actions[action].expressions().collect(),
            Step::Tree(tree) => self.model.trees[tree].expressions().collect(),
        }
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

    /// The speed of an action, if it is always the same. For warnings only.
    pub fn speed(&self, action: &Action) -> Option<Speed> {
        match action.speed {
            None => Some(Speed::NORMAL),
            Some(_) => Some(Speed::new(self.constant(&action.speed)?.number()? as f32)),
        }
    }

    /// Whether nothing but its `when` and `cancel_when` keeps a pattern from being ready. For warnings only.
    pub fn is_unlimited(&self, pattern: &Pattern) -> bool {
        let Pattern { cooldown, first_delay, uses, no_repeat, weight, .. } = pattern;
        [cooldown, first_delay, uses, no_repeat].iter().all(|limit| limit.is_none())
            && pattern.cooldown_group.is_none()
            && (weight.is_none() || self.constant(weight).and_then(Constant::number) > Some(0.0))
    }
}

fn used_conditions(condition: &Condition) -> Vec<usize> {
    let terms = condition.when.iter().flat_map(|when| when.value.terms());
    graph::distinct(terms.filter_map(|term| if let Expr::Condition(index) = *term { Some(index) } else { None }))
}

/// Actions and then trees, in one series.
fn number(model: &Model, step: Step) -> usize {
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
