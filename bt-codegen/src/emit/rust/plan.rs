//! What the emitters have to agree on, worked out once: identifiers, shared items and the vector path's slots.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bt_rules::model::{Effects, Expr, Formula, Model, Scope, Tree, Variable};
use bt_sheets::ident;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::formulas::Formulas;
use super::names::Names;
use super::slots::{self, Root};

pub struct Plan<'a> {
    pub model: &'a Model,
    pub variables: Vec<Ident>,
    pub stats: Vec<Ident>,
    pub actions: Vec<Ident>,
    pub trees: Vec<Ident>,
    /// The module in `__parts` of each tree.
    pub modules: Vec<Ident>,
    /// The module in `__parts` for the conditions that only actions have.
    pub actions_module: Ident,
    /// The variables that `prev` reads.
    pub previous: BTreeSet<usize>,
    /// Every `first_delay` cell, and its position there by tree and row.
    pub first_delays: Vec<&'a Formula>,
    pub first_delay_numbers: HashMap<(usize, usize), u32>,
    pub formulas: Formulas<'a>,
    pub roots: Vec<Root>,
    /// The slot of each of `formulas` that has one.
    pub slots: HashMap<usize, usize>,
}

impl<'a> Plan<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut module_names = Names::default();
        let modules = model.trees.iter().map(|tree| module_names.member(&copy_name(model, tree))).collect();
        let terms = expressions(model).flat_map(Expr::terms);
        let previous = terms.filter_map(|term| if let Expr::Previous(it) = *term { Some(it) } else { None }).collect();
        let (mut first_delays, mut first_delay_numbers) = (Vec::new(), HashMap::new());
        for (tree, patterns) in model.trees.iter().map(|tree| tree.patterns()).enumerate() {
            for (row, delay) in
                patterns.iter().enumerate().filter_map(|(row, it)| Some((row, it.first_delay.as_ref()?)))
            {
                first_delay_numbers.insert((tree, row), first_delays.len() as u32);
                first_delays.push(delay);
            }
        }
        let formulas = Formulas::new(model);
        let roots = slots::roots(model, &formulas);
        Self {
            model,
            variables: model.variables.iter().map(field).collect(),
            stats: model.stats.iter().map(|stat| ident::snake(&stat.name)).collect(),
            actions: model.actions.iter().map(|action| ident::camel(&action.name)).collect(),
            trees: tree_names(model),
            modules,
            actions_module: module_names.member("endings"),
            previous,
            first_delays,
            first_delay_numbers,
            slots: slots::assign(&roots),
            formulas,
            roots,
        }
    }

    /// The parameter of an impl that evaluates these: any `L` will do unless they call the game's leaves.
    pub fn leaves_parameter(&self, expressions: impl IntoIterator<Item = &'a Expr>) -> TokenStream {
        let mut terms = expressions.into_iter().flat_map(|expr| self.model.terms(expr));
        leaves_parameter(terms.any(|term| is_code(self.model, term)))
    }
}

fn field(variable: &Variable) -> Ident {
    if variable.scope == Scope::PackSize { format_ident!("__pack_size") } else { ident::snake(&variable.name) }
}

/// A tree's name, and what is in the slots of this copy.
fn copy_name(model: &Model, tree: &Tree) -> String {
    let actions = tree.slots.iter().map(|(slot, action)| match *action {
        Some(action) => format!(" with {}", model.actions[action].name),
        None => format!(" without {slot}"),
    });
    tree.name.clone() + &String::from_iter(actions)
}

/// A tree without slots has the name that programs know it by, so those choose first.
fn tree_names(model: &Model) -> Vec<Ident> {
    let mut order: Vec<_> = model.trees.iter().enumerate().collect();
    order.sort_by_key(|(_, tree)| !tree.slots.is_empty());
    let mut names = Names::default();
    let named = order.into_iter().map(|(index, tree)| (index, names.ty(&copy_name(model, tree))));
    BTreeMap::from_iter(named).into_values().collect()
}

pub fn leaves_parameter(calls_leaves: bool) -> TokenStream {
    if calls_leaves { quote!(L: Leaves) } else { quote!(L) }
}

pub fn is_code(model: &Model, term: &Expr) -> bool {
    matches!(*term, Expr::Condition(index) if model.conditions[index].when.is_none())
}

pub fn right_hand_sides(effects: &Effects) -> impl Iterator<Item = &Expr> {
    effects.assignments().map(|(_, value)| value)
}

fn expressions(model: &Model) -> impl Iterator<Item = &Expr> {
    let conditions = model.conditions.iter().filter_map(|condition| condition.when.as_ref());
    let formulas =
        model.actions.iter().flat_map(|it| it.formulas()).chain(model.trees.iter().flat_map(|it| it.formulas()));
    let effects =
        model.actions.iter().flat_map(|it| it.effects()).chain(model.trees.iter().flat_map(|it| it.effects()));
    let each_tick = model.variables.iter().filter_map(|variable| variable.each_tick.as_ref());
    conditions.chain(each_tick).chain(formulas).map(|formula| &formula.value).chain(effects.flat_map(right_hand_sides))
}
