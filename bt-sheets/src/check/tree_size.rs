//! Error: a tree that contains itself, or is too deep or too large with its subtrees written out.

use std::collections::HashMap;

use bt_rules::model::{Body, Node, NodeKind, Step, Tree};

use super::{Context, graph};
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};
use crate::limits::{BRANCHES, NESTING, NODES};
use crate::lower::{Draft, Once};

#[derive(Clone, Copy)]
struct Size {
    /// Levels below the root.
    depth: usize,
    nodes: usize,
    /// The most children that the nodes on the way to one leaf have between them.
    branches: usize,
}

const LEAF: Size = Size { depth: 0, nodes: 1, branches: 0 };

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    cycles(context.draft, diagnostics);
    let trees = &context.model.trees;
    // `None` for a tree with an error, which those that use it don't repeat.
    let mut sizes = vec![None; trees.len()];
    let mut once = Once::default();
    for &index in &context.trees.inner_first {
        let tree = &trees[index];
        let excess = match tree_size(tree, &sizes) {
            Some(size) if size.depth > NESTING => format!("{NESTING} levels"),
            Some(size) if size.nodes > NODES => format!("{NODES} nodes"),
            Some(size) if size.branches > BRANCHES => format!("{BRANCHES} branches on the way to one leaf"),
            size => {
                sizes[index] = size;
                continue;
            }
        };
        let message = format!("`{}` has more than {excess} once its subtrees are written out", tree.name);
        let help =
            "a subtree counts in full at each place where it is used; use it in fewer places, or flatten the tree";
        once.report([Diagnostic::error(tree.at.clone(), message).quote(&tree.name).help(help)], diagnostics);
    }
}

fn cycles(draft: &Draft, diagnostics: &mut Diagnostics) {
    let trees = &draft.typed_trees;
    let subtree = |(step, _)| if let Step::Tree(tree) = step { Some(tree) } else { None };
    let edges: Vec<_> = trees.iter().map(|tree| graph::distinct(tree.steps().filter_map(subtree))).collect();
    let cycles = graph::order(&edges).cycles;
    let mut cycles: HashMap<_, _> = cycles.iter().map(|it| ((it.from, it.to), it)).collect();
    for (index, tree) in trees.iter().enumerate() {
        for (step, at) in tree.steps() {
            let Step::Tree(inner) = step else { continue };
            let Some(cycle) = cycles.remove(&(index, inner)) else { continue };
            let cell = draft.cell(at, if tree.patterns().is_empty() { "arg" } else { "steps" });
            let error = cell.error(format!("a tree contains itself: {}", cycle.describe(|tree| &trees[tree].name)));
            diagnostics
                .push(error.help("a monster's tree starts again when it ends; inside a tree, loop with `Repeat`"));
        }
    }
}

fn tree_size(tree: &Tree, trees: &[Option<Size>]) -> Option<Size> {
    let step_size = |step: &Step| if let Step::Tree(tree) = *step { trees[tree] } else { Some(LEAF) };
    match &tree.body {
        // A tree that is only another's name still wraps it.
        Body::Nodes(Node { kind: NodeKind::Subtree(inner), .. }) => parent_of([trees[*inner]]),
        Body::Nodes(root) => node_size(root, trees),
        Body::Patterns(patterns) => {
            parent_of(patterns.iter().map(|it| parent_of(it.steps.value.iter().map(step_size))))
        }
        Body::Rust(_) => Some(LEAF),
    }
}

fn node_size(node: &Node, trees: &[Option<Size>]) -> Option<Size> {
    let NodeKind::Subtree(tree) = node.kind else {
        return parent_of(node.children.iter().map(|child| node_size(child, trees)));
    };
    trees[tree]
}

fn parent_of(children: impl IntoIterator<Item = Option<Size>>) -> Option<Size> {
    let (mut parent, mut count) = (LEAF, 0);
    for child in children {
        parent.depth = parent.depth.max(child?.depth + 1);
        parent.nodes = parent.nodes.saturating_add(child?.nodes);
        parent.branches = parent.branches.max(child?.branches);
        count += 1;
    }
    Some(Size { branches: parent.branches + count, ..parent })
}
