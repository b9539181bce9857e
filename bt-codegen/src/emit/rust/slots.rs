//! Giving each condition a slot in the vector path, so that no tree has two in the same one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use bt_rules::model::{Model, Step};

use super::formulas::{self, Formulas};

/// As many as the runtime has. A condition left without one keeps awake the agents that look at it.
type Slots = u128;

/// A tree that some monster has as its root, with what is anywhere below it.
pub struct Root {
    pub tree: usize,
    pub monsters: Vec<usize>,
    pub actions: BTreeSet<usize>,
    /// Those that the vector path can watch.
    pub conditions: BTreeSet<usize>,
}

pub fn roots(model: &Model, formulas: &Formulas) -> Vec<Root> {
    let mut users = BTreeMap::<usize, Vec<usize>>::new();
    for (index, monster) in model.monsters.iter().enumerate() {
        users.entry(monster.tree).or_default().push(index);
    }
    let root = |(tree, monsters)| {
        let (trees, actions) = reach(model, tree);
        let of_trees = trees.iter().flat_map(|&tree| formulas::of_tree(&model.trees[tree]));
        let of_actions = actions.iter().flat_map(|&action| formulas::of_action(&model.actions[action]));
        let all = of_trees.chain(of_actions).map(|formula| formulas.find(formula));
        let conditions = all.filter(|&index| formulas.items[index].sensor().is_some()).collect();
        Root { tree, monsters, actions, conditions }
    };
    users.into_iter().map(root).collect()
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

/// Greedy colouring, the most widely used conditions first.
pub fn assign(roots: &[Root]) -> HashMap<usize, usize> {
    let mut users = BTreeMap::<usize, Vec<usize>>::new();
    for (index, root) in roots.iter().enumerate() {
        root.conditions.iter().for_each(|&condition| users.entry(condition).or_default().push(index));
    }
    let mut users: Vec<_> = users.into_iter().collect();
    users.sort_by_key(|(_, roots)| Reverse(roots.len()));

    let mut taken: Vec<Slots> = vec![0; roots.len()];
    let assign = |(condition, roots): (usize, Vec<usize>)| {
        let free = roots.iter().fold(0, |all: Slots, &root| all | taken[root]).trailing_ones();
        let bit = Slots::checked_shl(1, free)?;
        roots.iter().for_each(|&root| taken[root] |= bit);
        Some((condition, free as usize))
    };
    users.into_iter().filter_map(assign).collect()
}
