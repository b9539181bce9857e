//! One monster's [`Outline`], made ready to tick.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use super::code::{Code, Coder};
use super::keys::Keys;
use super::kind::{Action, Kind, Row, Table};
use super::rust_tree::RustSizes;
use super::word::Word;
use crate::Status;
use crate::model::{Constant, Expr, Model, NodeKind, Scope, Tree};
use crate::outline::{self, Outline};

/// What the agents of one monster share.
#[derive(Debug)]
pub struct Program {
    pub model: Arc<Model>,
    pub monster: usize,
    /// Each signal, and the default that it goes back to after a tick.
    pub signals: Vec<(usize, Word)>,
    /// In preorder.
    pub(super) nodes: Vec<Node>,
    /// How many words of memory they have in all.
    pub(super) words: usize,
    pub(super) defaults: Vec<Constant>,
    pub(super) each_tick: Vec<(usize, Code)>,
    /// The variables that are flags, in the order of their bits.
    pub(super) flags: Vec<usize>,
    pub(super) keys: Keys,
    /// The nodes that are trees written in Rust.
    pub(super) rust_nodes: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub kind: Kind,
    /// The `if` of a step.
    pub condition: Option<Box<Code>>,
    pub guard: Option<Guard>,
    pub parent: usize,
    /// Its position among its siblings.
    pub position: usize,
    pub children: usize,
    /// One past its last descendant.
    pub end: usize,
    /// The innermost tree that it is in.
    pub tree: usize,
    /// The first word of its memory.
    pub word: usize,
}

/// A condition without which a node that isn't running fails at once, and changes nothing.
#[derive(Clone, Debug)]
pub(super) struct Guard {
    pub condition: Code,
    /// Whether the node succeeds at once with it.
    pub is_whole_node: bool,
}

impl Program {
    pub fn new(model: &Arc<Model>, monster: usize) -> Self {
        Self::with_words(model, monster, &|_| 0)
    }

    /// One whose brains also hold the memory of the trees that are written in Rust.
    pub fn with_rust(model: &Arc<Model>, monster: usize, rust: &dyn RustSizes) -> Self {
        Self::with_words(model, monster, &|tree| rust.words(tree))
    }

    fn with_words(model: &Arc<Model>, monster: usize, rust_words: &dyn Fn(&Tree) -> usize) -> Self {
        let (outline, coder) = (Outline::new(model, model.monsters[monster].tree), &mut Coder::new(model, monster));
        let variables = || model.variables.iter().enumerate();
        let in_scope = |scope| variables().filter(move |it| it.1.scope == scope).map(|it| it.0);
        let defaults = Vec::from_iter(model.variables.iter().map(|it| coder.constant(&it.default).constant(it.ty)));
        let mut program = Self {
            model: model.clone(),
            monster,
            signals: in_scope(Scope::Signal).map(|signal| (signal, defaults[signal].into())).collect(),
            nodes: Vec::with_capacity(outline.nodes.len()),
            words: 0,
            defaults,
            each_tick: variables().filter_map(|(index, it)| Some((index, coder.cell(&it.each_tick)?))).collect(),
            flags: in_scope(Scope::Flag).collect(),
            keys: Keys::default(),
            rust_nodes: Vec::new(),
        };
        program.add_nodes(&outline, coder, rust_words);
        (0..program.nodes.len()).rev().for_each(|node| program.complete(node, &outline));
        program.keys = Keys::new(&program, &outline);
        program
    }

    /// The tree of each node that is written in Rust, in preorder.
    pub fn rust_trees(&self) -> impl Iterator<Item = &Tree> {
        self.rust_nodes.iter().map(|&node| self.tree_of(node))
    }

    /// Whether its actions and patterns are locked exactly as those of `other`, which has the same tree, are.
    pub fn has_locks_of(&self, other: &Self) -> bool {
        self.nodes.iter().zip(&other.nodes).all(|(ours, theirs)| match (&ours.kind, &theirs.kind) {
            (Kind::Action(ours), Kind::Action(theirs)) => ours.timing == theirs.timing,
            (Kind::Row(ours), Kind::Row(theirs)) => ours.min_frames == theirs.min_frames,
            _ => true,
        })
    }

    pub(super) fn tree_of(&self, node: usize) -> &Tree {
        &self.model.trees[self.nodes[node].tree]
    }

    /// Those that the node itself keeps.
    #[inline]
    pub(super) fn words_of(&self, node: usize) -> Range<usize> {
        self.nodes[node].word..self.nodes.get(node + 1).map_or(self.words, |next| next.word)
    }

    #[inline]
    pub(super) fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.siblings(node + 1, node)
    }

    /// The children of `parent` from `child` on.
    #[inline]
    pub(super) fn siblings(&self, mut child: usize, parent: usize) -> impl Iterator<Item = usize> {
        let nodes = &self.nodes[..self.nodes[parent].end];
        iter::from_fn(move || {
            let next = nodes.get(child)?.end;
            Some(core::mem::replace(&mut child, next))
        })
    }

    /// The child of `node` that is, or contains, `descendant`.
    #[inline]
    pub(super) fn child_toward(&self, node: usize, mut descendant: usize) -> usize {
        while self.nodes[descendant].parent > node {
            descendant = self.nodes[descendant].parent;
        }
        descendant
    }

    #[inline]
    pub(super) fn row(&self, node: usize) -> Option<&Arc<Row>> {
        if let Kind::Row(row) = &self.nodes[node].kind { Some(row) } else { None }
    }

    #[inline]
    pub(super) fn action(&self, node: usize) -> Option<&Action> {
        if let Kind::Action(action) = &self.nodes[node].kind { Some(action) } else { None }
    }

    fn add_nodes(&mut self, outline: &Outline, coder: &mut Coder, rust_words: &dyn Fn(&Tree) -> usize) {
        let mut actions = BTreeMap::new();
        for (node, entry) in outline.nodes.iter().enumerate() {
            let (word, children) = (self.words, outline.children(node).count());
            let kind = match entry.kind {
                outline::Kind::Table => Kind::Table(Table::default()),
                outline::Kind::Row(pattern) => Kind::Row(
                    Row::new(node, pattern, self.model.trees[entry.within].patterns(), &mut self.words, coder).into(),
                ),
                outline::Kind::Action(index) => {
                    let make = || Arc::new(Action::new(index, &self.model.actions[index], coder));
                    Kind::Action(actions.entry(index).or_insert_with(make).clone())
                }
                outline::Kind::Node(kind) => {
                    self.words += usize::from(matches!(kind, NodeKind::Cooldown(_)));
                    Kind::of_node(kind, children, coder)
                }
                outline::Kind::Rust => {
                    self.rust_nodes.push(node);
                    self.words += rust_words(&self.model.trees[entry.within]);
                    Kind::Rust
                }
            };
            let (condition, parent) =
                (entry.condition.map(|it| coder.code(&it.value).into()), entry.parent.unwrap_or(0));
            let (end, tree) = (entry.end, entry.within);
            self.nodes.push(Node { kind, condition, guard: None, parent, position: 0, children, end, tree, word });
        }
    }

    /// Fills in what follows from the nodes below, which are complete.
    fn complete(&mut self, node: usize, outline: &Outline) {
        outline.children(node).enumerate().for_each(|(position, child)| self.nodes[child].position = position);
        if let Kind::Table(_) = self.nodes[node].kind {
            let rows = self.children(node).filter_map(|row| self.row(row).cloned()).collect();
            self.nodes[node].kind = Kind::Table(Table { rows });
        }
        self.nodes[node].guard = self.guard(node, &outline.nodes[node]);
    }

    /// A condition in Rust is no guard, since a guard may be tested twice.
    fn guard(&self, node: usize, entry: &outline::Entry) -> Option<Guard> {
        let is_rust =
            |term: &Expr| matches!(*term, Expr::Condition(index) if self.model.conditions[index].when.is_none());
        match (&self.nodes[node].kind, entry.kind) {
            _ if entry.condition.is_some() => None,
            (Kind::Condition(code), outline::Kind::Node(NodeKind::Condition(cell))) => {
                (!self.model.terms(&cell.value).any(is_rust))
                    .then(|| Guard { condition: code.clone(), is_whole_node: true })
            }
            (
                Kind::Sequence(Status::Success) | Kind::Reactive(Status::Success) | Kind::Forced | Kind::Cooldown(_),
                _,
            ) => Some(Guard { is_whole_node: false, ..self.nodes[node + 1].guard.clone()? }),
            _ => None,
        }
    }
}
