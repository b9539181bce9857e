//! One kind of monster: its outline, and what follows from its row.

use std::collections::BTreeSet;
use std::iter;
use std::sync::{Arc, OnceLock};

use bt_rules::eval::{Values, evaluate};
use bt_rules::interpreter::Program;
use bt_rules::model::{Action, Effects, Expr, Formula, Function, Model, Monster, NodeKind};
use bt_rules::outline::{Kind, Outline};

use crate::game::RustPart;
use crate::workbench::Workbench;

pub struct MonsterKind<'a> {
    pub workbench: &'a Workbench<'a>,
    pub model: &'a Model,
    pub index: usize,
    pub monster: &'a Monster,
    pub outline: Outline<'a>,
    program: OnceLock<Arc<Program>>,
}

impl<'a> MonsterKind<'a> {
    pub fn new(workbench: &'a Workbench<'a>, index: usize) -> Self {
        let (model, monster) = (&*workbench.model, &workbench.model.monsters[index]);
        Self { workbench, model, index, monster, outline: Outline::new(model, monster.tree), program: OnceLock::new() }
    }

    pub fn program(&self) -> &Arc<Program> {
        self.program.get_or_init(|| Program::new(&self.workbench.model, self.index).into())
    }

    /// A count or a duration over stats, unless its cell is empty.
    pub fn count(&self, cell: &Option<Formula>) -> Option<u32> {
        let values = Values { stats: &self.monster.stats, ..Values::default() };
        Some(evaluate(self.model, &cell.as_ref()?.value, values)?.number()? as u32)
    }

    /// Its base, that one's base, and so on.
    pub fn bases(&self) -> impl Iterator<Item = usize> {
        iter::successors(self.monster.base, |&base| self.model.monsters[base].base)
    }

    /// Each slot that its tree names, and the action in it.
    pub fn slots(&self) -> &'a [(String, Option<usize>)] {
        &self.model.trees[self.monster.tree].slots
    }

    /// The action with this name, or the content of the slot with this name.
    pub fn action_or_slot(&self, name: &str) -> Option<Option<usize>> {
        let slot = || self.slots().iter().find(|(slot, _)| slot == name).map(|&(_, action)| action);
        self.model.actions.iter().position(|it| it.name == name).map(Some).or_else(slot)
    }

    /// What its tree leaves to Rust.
    pub fn rust_parts(&self) -> BTreeSet<RustPart> {
        let conditions = self.terms().filter_map(|term| match *term {
            Expr::Condition(it) if self.model.conditions[it].when.is_none() => Some(RustPart::Condition(it)),
            _ => None,
        });
        let nodes = self.outline.nodes.iter().filter_map(|entry| match entry.kind {
            Kind::Action(it) if self.model.actions[it].code => Some(RustPart::Action(it)),
            Kind::Rust => Some(RustPart::Tree(entry.within)),
            _ => None,
        });
        conditions.chain(nodes).collect()
    }

    /// Whether its sheets have anything that may make a random draw.
    pub fn draws(&self) -> bool {
        let outline = &self.outline;
        let has_ties = |table: usize| {
            let mut seen = BTreeSet::new();
            outline.children(table).filter_map(|row| outline.pattern(row)).any(|row| !seen.insert(row.priority))
        };
        let is_random = |node: usize| match outline.nodes[node].kind {
            Kind::Table => has_ties(node),
            kind => matches!(kind, Kind::Node(NodeKind::RandomSelector(_) | NodeKind::RandomSequence)),
        };
        (0..outline.nodes.len()).any(is_random) || self.terms().any(is_draw)
    }

    /// The effects of its actions and `Set` nodes.
    pub fn effects(&self) -> impl Iterator<Item = &'a Effects> {
        let sets = self.outline.nodes.iter().filter_map(|entry| match entry.kind {
            Kind::Node(NodeKind::Set(effects)) => Some(effects),
            _ => None,
        });
        self.actions().flat_map(Action::effects).chain(sets)
    }

    fn actions(&self) -> impl Iterator<Item = &'a Action> {
        let nodes = self.outline.nodes.iter();
        nodes.filter_map(|entry| if let Kind::Action(it) = entry.kind { Some(&self.model.actions[it]) } else { None })
    }

    /// The terms of every expression that it may evaluate.
    fn terms(&self) -> impl Iterator<Item = &'a Expr> {
        let model = self.model;
        let trees = BTreeSet::from_iter(self.outline.nodes.iter().map(|entry| entry.within));
        let of_trees = trees.into_iter().flat_map(|tree| model.trees[tree].expressions());
        let cells = of_trees.chain(self.actions().flat_map(Action::expressions)).map(|(expr, _)| expr);
        let each_tick = model.variables.iter().filter_map(|variable| Some(&variable.each_tick.as_ref()?.value));
        cells.chain(each_tick).flat_map(move |expr| model.terms(expr))
    }
}

pub fn is_draw(term: &Expr) -> bool {
    matches!(term, Expr::Call(Function::Chance(_) | Function::Random(_), ..))
}
