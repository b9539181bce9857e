//! The trees that monsters play: a copy of each typed tree for each way in which they fill the slots below it.
//!
//! A tree's first copy has the tree's own index, so a game without slots keeps its numbers.

use std::collections::{HashMap, VecDeque};

use bt_rules::model::{Body, Cell, Constant, Expr, Monster, Node, NodeKind, Pattern, Step, Tree};

use super::slots::Slots;
use crate::diagnostic::{Diagnostic, Location};
use crate::limits::COPIED_PARTS;

/// Every copy, with each monster's `tree` turned to its own.
pub(super) fn make(typed: &[Tree], slots: &Slots, monsters: &mut [Monster]) -> Result<Vec<Tree>, Box<Diagnostic>> {
    let mut copier = Copier {
        typed,
        slots,
        below: slots_below(typed, slots),
        indices: HashMap::new(),
        is_copied: vec![false; typed.len()],
        trees: vec![None; typed.len()],
        pending: VecDeque::new(),
        parts: 0,
    };
    for (monster, actions) in monsters.iter_mut().zip(&slots.actions).filter(|(it, _)| it.tree < typed.len()) {
        monster.tree = copier.index(monster.tree, actions);
        copier.finish().map_err(|tree| too_many(&typed[tree], Some(monster)))?;
    }
    let empty = vec![None; slots.columns.len()];
    for tree in 0..typed.len() {
        if !copier.is_copied[tree] {
            copier.index(tree, &empty);
            copier.finish().map_err(|tree| too_many(&typed[tree], None))?;
        }
    }
    Ok(copier.trees.into_iter().flatten().collect())
}

fn too_many(tree: &Tree, monster: Option<&Monster>) -> Box<Diagnostic> {
    let (at, name) = monster.map_or((&tree.at, &tree.name), |monster| (&monster.at, &monster.key));
    let message = format!(
        "with one more of `{}`, the copies that slots make have over {COPIED_PARTS} rows, steps and terms",
        tree.name
    );
    let help = "monsters with the same actions in their slots share a copy, so let ranks differ by stats instead";
    Box::new(Diagnostic::error(at.clone(), message).quote(name).help(help))
}

/// For each tree, the slots that it or a tree below it names.
fn slots_below(typed: &[Tree], slots: &Slots) -> Vec<Vec<usize>> {
    let (mut parents, mut namers) = (vec![Vec::new(); typed.len()], vec![Vec::new(); slots.columns.len()]);
    for (index, tree) in typed.iter().enumerate() {
        for (step, _) in tree.steps() {
            match (step, slots.of(step)) {
                (Step::Tree(inner), _) => parents[inner].push(index),
                (_, Some(slot)) => namers[slot].push(index),
                (_, None) => {}
            }
        }
    }
    let mut below = vec![Vec::new(); typed.len()];
    for (slot, mut pending) in namers.into_iter().enumerate() {
        while let Some(tree) = pending.pop() {
            if below[tree].last() != Some(&slot) {
                below[tree].push(slot);
                pending.extend(&parents[tree]);
            }
        }
    }
    below
}

/// The action in each slot.
type Actions = [Option<usize>];

struct Copier<'a> {
    typed: &'a [Tree],
    slots: &'a Slots,
    below: Vec<Vec<usize>>,
    /// The copy for a typed tree and the actions in the slots below it.
    indices: HashMap<(usize, Vec<Option<usize>>), usize>,
    is_copied: Vec<bool>,
    /// `None` until it is made.
    trees: Vec<Option<Tree>>,
    /// The copies to make: the index of each, its typed tree and its actions.
    pending: VecDeque<(usize, usize, &'a Actions)>,
    /// The size of the copies after each tree's first.
    parts: usize,
}

impl<'a> Copier<'a> {
    fn index(&mut self, tree: usize, actions: &'a Actions) -> usize {
        let key = (tree, self.below[tree].iter().map(|&slot| actions[slot]).collect());
        *self.indices.entry(key).or_insert_with(|| {
            let index = if std::mem::replace(&mut self.is_copied[tree], true) { self.trees.len() } else { tree };
            self.trees.resize(self.trees.len().max(index + 1), None);
            self.pending.push_back((index, tree, actions));
            index
        })
    }

    /// Makes the pending copies, or gives the tree whose copy passes the limit.
    fn finish(&mut self) -> Result<(), usize> {
        while let Some((index, tree, actions)) = self.pending.pop_front() {
            let mut copy = self.typed[tree].clone();
            copy.slots = self.below[tree].iter().map(|&it| (self.slots.columns[it].0.clone(), actions[it])).collect();
            self.parts += if index == tree { 0 } else { parts(&copy) };
            if self.parts > COPIED_PARTS {
                return Err(tree);
            }
            match &mut copy.body {
                Body::Nodes(root) => self.fill_node(root, actions),
                Body::Patterns(rows) => copy.body = self.fill_table(std::mem::take(rows), actions, &copy.at),
                Body::Rust(_) => {}
            }
            self.trees[index] = Some(copy);
        }
        Ok(())
    }

    fn empty_slot(&self, step: Step, actions: &Actions) -> Option<usize> {
        self.slots.of(step).filter(|&slot| actions[slot].is_none())
    }

    fn fill(&mut self, step: Step, actions: &'a Actions) -> Step {
        match step {
            Step::Tree(tree) => Step::Tree(self.index(tree, actions)),
            Step::Action(_) => self.slots.of(step).and_then(|slot| actions[slot]).map_or(step, Step::Action),
        }
    }

    fn fill_node(&mut self, node: &mut Node, actions: &'a Actions) {
        if let Some(step) = node.step() {
            node.kind = match (self.empty_slot(step, actions), self.fill(step, actions)) {
                (Some(slot), _) => self.failure(slot, &node.at),
                (None, Step::Action(action)) => NodeKind::Action(action),
                (None, Step::Tree(tree)) => NodeKind::Subtree(tree),
            };
        }
        node.children.iter_mut().for_each(|child| self.fill_node(child, actions));
    }

    /// Leaves out the rows that name an empty slot. A table has a row at least, so one with none left just fails.
    fn fill_table(&mut self, rows: Vec<Pattern>, actions: &'a Actions, at: &Location) -> Body {
        let (mut kept, mut positions, mut empty) = (Vec::new(), Vec::new(), None);
        for mut row in rows {
            let slot = row.steps.value.iter().find_map(|&step| self.empty_slot(step, actions));
            positions.push(slot.is_none().then_some(kept.len()));
            empty = empty.or(slot);
            if slot.is_none() {
                row.steps.value.iter_mut().for_each(|step| *step = self.fill(*step, actions));
                kept.push(row);
            }
        }
        kept.iter_mut().for_each(|row| row.cancel_to = row.cancel_to.and_then(|target| positions[target]));
        match empty.filter(|_| kept.is_empty()) {
            Some(slot) => Body::Nodes(Node { kind: self.failure(slot, at), at: at.clone(), children: Vec::new() }),
            None => Body::Patterns(kept),
        }
    }

    fn failure(&self, slot: usize, at: &Location) -> NodeKind {
        let text = format!("has {}", self.slots.columns[slot].0);
        NodeKind::Condition(Cell { value: Expr::Constant(Constant::Bool(false)), text, at: at.clone() })
    }
}

fn parts(tree: &Tree) -> usize {
    let terms = tree.expressions().flat_map(|(expr, _)| expr.terms());
    tree.nodes().count() + tree.patterns().len() + tree.steps().count() + tree.slots.len() + terms.count()
}
