//! A monster's tree with its subtrees expanded, numbered as a trace numbers it.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use crate::model::{Body, Formula, Location, Model, Node, NodeKind, Pattern, Step};

/// The nodes in preorder.
pub struct Outline<'a> {
    pub nodes: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    pub kind: Kind<'a>,
    /// Its action, pattern or tree, or else its kind.
    pub name: &'a str,
    pub at: &'a Location,
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
    /// The tree whose root it is.
    pub tree: Option<&'a str>,
    /// The innermost tree that it is in.
    pub within: usize,
    /// The `if` of a step.
    pub condition: Option<&'a Formula>,
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Table,
    Row(&'a Pattern),
    Action(usize),
    /// Any other row of `Trees`.
    Node(&'a NodeKind),
    Rust,
}

impl<'a> Outline<'a> {
    pub fn new(model: &'a Model, tree: usize) -> Self {
        let mut outline = Self { nodes: Vec::new() };
        outline.add_step(model, Step::Tree(tree), &model.trees[tree].at, tree, None);
        outline
    }

    pub fn contains(&self, ancestor: usize, node: usize) -> bool {
        (ancestor..self.nodes[ancestor].end).contains(&node)
    }

    /// The node, its parent, and so on up to the root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let inside = move |child: usize| (child < self.nodes[node].end).then_some(child);
        iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    pub fn pattern(&self, node: usize) -> Option<&'a Pattern> {
        if let Kind::Row(pattern) = self.nodes[node].kind { Some(pattern) } else { None }
    }

    /// The patterns around a node, outermost first, as in `Phase2 > Combo`.
    pub fn pattern_path(&self, node: usize) -> String {
        let mut names: Vec<_> = self.lineage(node).filter_map(|node| Some(&*self.pattern(node)?.name)).collect();
        names.reverse();
        names.join(" > ")
    }

    fn add(
        &mut self,
        (kind, name, at): (Kind<'a>, &'a str, &'a Location),
        within: usize,
        parent: Option<usize>,
        add_children: impl FnOnce(&mut Self, Option<usize>),
    ) {
        let index = self.nodes.len();
        self.nodes.push(Entry { kind, name, at, parent, end: 0, tree: None, within, condition: None });
        add_children(self, Some(index));
        self.nodes[index].end = self.nodes.len();
    }

    fn add_step(&mut self, model: &'a Model, step: Step, at: &'a Location, within: usize, parent: Option<usize>) {
        let (within, tree) = match step {
            Step::Tree(tree) => (tree, &model.trees[tree]),
            Step::Action(it) => {
                return self.add((Kind::Action(it), &model.actions[it].name, at), within, parent, |_, _| ());
            }
        };
        let root = self.nodes.len();
        match &tree.body {
            Body::Nodes(node) => self.add_node(model, node, within, parent),
            Body::Rust(_) => self.add((Kind::Rust, &tree.name, at), within, parent, |_, _| ()),
            Body::Patterns(rows) => self.add((Kind::Table, &tree.name, &tree.at), within, parent, |this, table| {
                rows.iter().for_each(|row| this.add_row(model, row, within, table));
            }),
        }
        self.nodes[root].tree = Some(&tree.name);
    }

    fn add_row(&mut self, model: &'a Model, row: &'a Pattern, within: usize, table: Option<usize>) {
        self.add((Kind::Row(row), &row.name, &row.at), within, table, |this, parent| {
            for (&step, condition) in row.steps.value.iter().zip(&row.step_conditions) {
                let node = this.nodes.len();
                this.add_step(model, step, &row.steps.at, within, parent);
                this.nodes[node].condition = condition.as_ref();
            }
        });
    }

    fn add_node(&mut self, model: &'a Model, node: &'a Node, within: usize, parent: Option<usize>) {
        match node.step() {
            Some(step) => self.add_step(model, step, &node.at, within, parent),
            None => self.add((Kind::Node(&node.kind), node.kind.name(), &node.at), within, parent, |this, parent| {
                node.children.iter().for_each(|child| this.add_node(model, child, within, parent));
            }),
        }
    }
}
