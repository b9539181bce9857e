//! One monster's [`Outline`], made ready to tick: with its frames worked out, and a place for each word of memory.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;

use serde::{Deserialize, Serialize};

use crate::eval::{Values, evaluate};
use crate::math::count;
use crate::model::{self, Constant, Expr, Flag, Formula, Interrupt, Mark, Model, NodeKind, Pattern, Scope, Window};
use crate::outline::{self, Entry, Outline};

/// What the agents of one monster share.
#[derive(Debug)]
pub struct Program {
    pub model: Arc<Model>,
    pub monster: usize,
    /// In preorder.
    pub(super) nodes: Vec<Node>,
    /// How many words of memory they have in all.
    pub(super) words: usize,
    pub(super) defaults: Vec<Constant>,
    /// The variables that have an `each_tick`.
    pub(super) each_tick: Vec<usize>,
    /// Signals and flags, which go back to their defaults after each tick.
    pub(super) one_tick: Vec<usize>,
    pub(super) keys: Keys,
    /// The nodes that are trees written in Rust.
    pub(super) rust_nodes: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub kind: Kind,
    /// The `if` of a step.
    pub condition: Option<Box<Expr>>,
    pub guard: Option<Guard>,
    pub parent: usize,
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
    pub condition: Arc<Expr>,
    /// Whether the node succeeds at once with it.
    pub is_whole_node: bool,
}

#[derive(Debug)]
pub(super) enum Kind {
    Table,
    Row(Box<Row>),
    Action(usize, Arc<Timing>),
    /// Any other row of `Trees`.
    Node(Box<NodeKind>),
    Rust,
}

/// A pattern, and which word of memory has each thing that it keeps.
#[derive(Debug)]
pub(super) struct Row {
    pub pattern: Pattern,
    pub cooldown_end: Option<usize>,
    pub starts: Option<usize>,
    pub no_repeat: Option<usize>,
    pub delay_end: Option<usize>,
    pub remembered: Option<usize>,
}

impl Row {
    /// The end of the pattern's own lock, if it started on the tick `since`.
    pub fn locked_until(&self, program: &Program, since: u32) -> u32 {
        program
            .count(&self.pattern.min_frames)
            .filter(|&ticks| ticks > 0)
            .map_or(0, |ticks| since.saturating_add(ticks))
    }
}

/// The frames of an action for one monster, at normal speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Timing {
    pub frames: Option<u32>,
    pub min_frames: u32,
    pub cancel_windows: Vec<Window>,
    pub marks: Vec<Mark>,
    pub flags: Vec<Flag>,
}

/// What a node or a word is known by in another version of the sheets: a hash, and which of those with that hash it is.
pub(super) type Key = (u64, usize);

#[derive(Debug, Default, PartialEq)]
pub(super) struct Keys {
    pub nodes: Vec<Key>,
    pub words: Vec<Key>,
}

impl Program {
    pub fn new(model: &Arc<Model>, monster: usize) -> Self {
        let (nodes, defaults, each_tick, one_tick, keys, rust_nodes) = Default::default();
        let mut program =
            Self { model: model.clone(), monster, nodes, words: 0, defaults, each_tick, one_tick, keys, rust_nodes };
        let default = |it: &model::Variable| program.over_stats(&it.default).unwrap_or(it.ty.zero());
        program.defaults = model.variables.iter().map(default).collect();
        Outline::new(model, model.monsters[monster].tree).nodes.iter().for_each(|entry| program.add(entry));
        (0..program.nodes.len()).rev().for_each(|node| program.nodes[node].guard = program.guard(node));
        let variables = || model.variables.iter().enumerate();
        program.each_tick = variables().filter(|(_, it)| it.each_tick.is_some()).map(|(index, _)| index).collect();
        let lasts_one_tick = |scope| matches!(scope, Scope::Signal | Scope::Flag);
        program.one_tick = variables().filter(|(_, it)| lasts_one_tick(it.scope)).map(|(index, _)| index).collect();
        program.keys = program.keys();
        program
    }

    pub fn has_rust_trees(&self) -> bool {
        !self.rust_nodes.is_empty()
    }

    /// The tree of each node that is written in Rust, in preorder.
    pub fn rust_trees(&self) -> impl Iterator<Item = &model::Tree> {
        self.rust_nodes.iter().map(|&node| self.tree_of(node))
    }

    /// Whether its actions and patterns are locked exactly as those of `other`, which has the same tree, are.
    pub fn has_locks_of(&self, other: &Self) -> bool {
        self.nodes.iter().zip(&other.nodes).all(|(ours, theirs)| match (&ours.kind, &theirs.kind) {
            (Kind::Action(_, ours), Kind::Action(_, theirs)) => ours == theirs,
            (Kind::Row(ours), Kind::Row(theirs)) => ours.locked_until(self, 0) == theirs.locked_until(other, 0),
            _ => true,
        })
    }

    pub(super) fn tree_of(&self, node: usize) -> &model::Tree {
        &self.model.trees[self.nodes[node].tree]
    }

    #[inline]
    pub(super) fn stats(&self) -> &[Option<Constant>] {
        &self.model.monsters[self.monster].stats
    }

    /// A count or a duration over stats, unless its cell is empty.
    #[inline]
    pub(super) fn count(&self, cell: &Option<Formula>) -> Option<u32> {
        if let Constant::Int(value) = self.over_stats(&cell.as_ref()?.value)? { Some(count(value)) } else { None }
    }

    #[inline]
    pub(super) fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.siblings(node + 1, node)
    }

    /// The children of `parent` from `child` on.
    #[inline]
    pub(super) fn siblings(&self, mut child: usize, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let nodes = &self.nodes[..self.nodes[parent].end];
        iter::from_fn(move || {
            let next = nodes.get(child)?.end;
            Some(core::mem::replace(&mut child, next))
        })
    }

    #[inline]
    pub(super) fn rows(&self, table: usize) -> impl Iterator<Item = (usize, &Row)> {
        self.children(table).filter_map(|node| Some((node, self.row(node)?)))
    }

    #[inline]
    pub(super) fn row(&self, node: usize) -> Option<&Row> {
        if let Kind::Row(row) = &self.nodes[node].kind { Some(row) } else { None }
    }

    fn over_stats(&self, expr: &Expr) -> Option<Constant> {
        evaluate(&self.model, expr, Values { stats: self.stats(), ..Values::default() })
    }

    fn add(&mut self, entry: &Entry) {
        let word = self.words;
        let kind = match entry.kind {
            outline::Kind::Table => Kind::Table,
            outline::Kind::Rust => {
                self.rust_nodes.push(self.nodes.len());
                Kind::Rust
            }
            outline::Kind::Action(index) => Kind::Action(index, Arc::new(self.timing(&self.model.actions[index]))),
            outline::Kind::Node(kind) => {
                self.add_word(matches!(kind, NodeKind::Cooldown(_)));
                Kind::Node(Box::new(kind.clone()))
            }
            outline::Kind::Row(pattern) => Kind::Row(Box::new(Row {
                pattern: pattern.clone(),
                cooldown_end: self.add_word(pattern.cooldown.is_some() && pattern.cooldown_group.is_none()),
                starts: self.add_word(pattern.uses.is_some()),
                no_repeat: self.add_word(pattern.no_repeat.is_some()),
                delay_end: self.add_word(pattern.first_delay.is_some()),
                remembered: self.add_word(pattern.interrupt == Interrupt::Buffered),
            })),
        };
        let (condition, parent) = (entry.condition.map(|it| Box::new(it.value.clone())), entry.parent.unwrap_or(0));
        self.nodes.push(Node { kind, condition, guard: None, parent, end: entry.end, tree: entry.within, word });
    }

    /// Those of later nodes are known. A condition in Rust is no guard, since a guard may be tested twice.
    fn guard(&self, node: usize) -> Option<Guard> {
        let Node { kind: Kind::Node(kind), condition: None, .. } = &self.nodes[node] else { return None };
        match &**kind {
            NodeKind::Condition(cell) => {
                let named = |expr: &Expr| {
                    if let Expr::Condition(index) = *expr { Some(&self.model.conditions[index].when) } else { None }
                };
                let asks_rust = self.model.terms(&cell.value).filter_map(named).any(Option::is_none);
                let cell = named(&cell.value).and_then(Option::as_ref).unwrap_or(cell);
                (!asks_rust).then(|| Guard { condition: Arc::new(cell.value.clone()), is_whole_node: true })
            }
            NodeKind::Sequence | NodeKind::ReactiveSequence | NodeKind::Forced | NodeKind::Cooldown(_) => {
                Some(Guard { is_whole_node: false, ..self.nodes[node + 1].guard.clone()? })
            }
            _ => None,
        }
    }

    fn add_word(&mut self, wanted: bool) -> Option<usize> {
        self.words += usize::from(wanted);
        wanted.then(|| self.words - 1)
    }

    fn timing(&self, action: &model::Action) -> Timing {
        Timing {
            frames: self.count(&action.frames),
            min_frames: self.count(&action.min_frames).unwrap_or(0),
            cancel_windows: action.cancel_windows.clone(),
            marks: action.marks.clone(),
            flags: action.flags.clone(),
        }
    }
}
