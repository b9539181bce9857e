//! Giving each condition a bit in the vector path, so that no root has two different ones in the same bit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use bt_rules::model::{Action, Expr, Formula, Model, NodeKind, Step, Tree};

use super::dependency::tracked;

/// As many as the runtime has. A condition left without one keeps awake the agents that look at it.
type BitSet = u128;

/// A tree that some monster has as its root, with what is anywhere below it.
pub struct Root<'a> {
    pub tree: usize,
    pub monsters: Vec<usize>,
    pub trees: BTreeSet<usize>,
    pub actions: BTreeSet<usize>,
    /// The cells that ask each of [`ConditionBits::expressions`].
    pub conditions: BTreeMap<usize, Vec<&'a Formula>>,
}

/// Cells that are spelt alike share a bit.
#[derive(Default)]
pub struct ConditionBits {
    /// Each distinct expression that the vector path evaluates.
    pub expressions: Vec<Expr>,
    /// The bit of each, unless they ran out.
    pub bits: Vec<Option<usize>>,
    by_spelling: HashMap<Vec<u8>, usize>,
}

impl ConditionBits {
    /// The bit of an expression that [`tracked`] gave.
    pub fn bit(&self, expr: &Expr) -> Option<usize> {
        self.bits[*self.by_spelling.get(&spelling(expr))?]
    }

    /// The position in `expressions` of each cell that can be tracked.
    fn add<'a>(&mut self, model: &Model, cells: impl Iterator<Item = &'a Formula>) -> Vec<(usize, &'a Formula)> {
        let mut add = |expr: Expr| {
            *self.by_spelling.entry(spelling(&expr)).or_insert_with(|| {
                self.expressions.push(expr);
                self.expressions.len() - 1
            })
        };
        cells.filter_map(|cell| Some((add(tracked(model, &cell.value)?), cell))).collect()
    }

    /// Greedy colouring, the most widely used conditions first.
    fn assign(&mut self, roots: &[Root]) {
        let mut users: Vec<_> = (0..self.expressions.len()).map(|condition| (condition, Vec::new())).collect();
        for (index, root) in roots.iter().enumerate() {
            root.conditions.keys().for_each(|&condition| users[condition].1.push(index));
        }
        users.sort_by_key(|(_, roots)| Reverse(roots.len()));

        let mut taken: Vec<BitSet> = vec![0; roots.len()];
        self.bits = vec![None; users.len()];
        for (condition, roots) in users {
            let free = roots.iter().fold(0, |all: BitSet, &root| all | taken[root]).trailing_ones();
            if let Some(bit) = BitSet::checked_shl(1, free) {
                roots.iter().for_each(|&root| taken[root] |= bit);
                self.bits[condition] = Some(free as usize);
            }
        }
    }
}

pub fn roots_and_bits(model: &Model) -> (Vec<Root<'_>>, ConditionBits) {
    let mut bits = ConditionBits::default();
    let of_trees: Vec<_> = model.trees.iter().map(|tree| bits.add(model, conditions_of_tree(tree))).collect();
    let of_actions: Vec<_> = model.actions.iter().map(|it| bits.add(model, conditions_of_action(it))).collect();
    let mut users = BTreeMap::<usize, Vec<usize>>::new();
    for (index, monster) in model.monsters.iter().enumerate() {
        users.entry(monster.tree).or_default().push(index);
    }
    let root = |(tree, monsters)| {
        let (trees, actions) = reach(model, tree);
        let cells = trees.iter().map(|&tree| &of_trees[tree]).chain(actions.iter().map(|&action| &of_actions[action]));
        let mut conditions = BTreeMap::<_, Vec<_>>::new();
        cells.flatten().for_each(|&(condition, cell)| conditions.entry(condition).or_default().push(cell));
        Root { tree, monsters, trees, actions, conditions }
    };
    let roots: Vec<_> = users.into_iter().map(root).collect();
    bits.assign(&roots);
    (roots, bits)
}

/// Those in its own rows that a tick can ask while nothing starts or ends.
fn conditions_of_tree(tree: &Tree) -> impl Iterator<Item = &Formula> {
    let nodes = tree.nodes().filter_map(|node| match &node.kind {
        NodeKind::Condition(formula) | NodeKind::Dynamic(formula) => Some(formula),
        _ => None,
    });
    nodes.chain(tree.patterns().iter().flat_map(|pattern| [&pattern.when, &pattern.cancel_when]).flatten())
}

fn conditions_of_action(action: &Action) -> impl Iterator<Item = &Formula> {
    [&action.until, &action.fail_when].into_iter().flatten()
}

/// The trees and the actions below a root.
fn reach(model: &Model, root: usize) -> (BTreeSet<usize>, BTreeSet<usize>) {
    let (mut trees, mut actions, mut pending) = (BTreeSet::from([root]), BTreeSet::new(), vec![root]);
    while let Some(tree) = pending.pop() {
        for (step, _) in model.trees[tree].steps() {
            match step {
                Step::Action(action) => _ = actions.insert(action),
                Step::Tree(tree) => pending.extend(trees.insert(tree).then_some(tree)),
            }
        }
    }
    (trees, actions)
}

fn spelling(expr: &Expr) -> Vec<u8> {
    postcard::to_allocvec(expr).expect("an expression is plain data")
}
