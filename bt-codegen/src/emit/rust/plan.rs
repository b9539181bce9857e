//! What the emitters have to agree on, worked out once: identifiers, numbers and the vector path's bits.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bt_rules::model::{Effects, Expr, Formula, Model, Scope, Tree, Variable};
use bt_sheets::ident;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::dependency::is_code;
use super::names::Names;
use super::tracking::{self, ConditionBits, Root};

pub struct Plan<'a> {
    pub model: &'a Model,
    pub variables: Vec<Ident>,
    pub stats: Vec<Ident>,
    pub conditions: Vec<Ident>,
    pub actions: Vec<Ident>,
    pub trees: Vec<Ident>,
    /// The module in `__parts` of each tree.
    pub modules: Vec<Ident>,
    /// The variables that `prev` reads.
    pub previous: BTreeSet<usize>,
    /// Every `first_delay` cell, and its position there by tree and row.
    pub first_delays: Vec<&'a Formula>,
    pub first_delay_numbers: HashMap<(usize, usize), u32>,
    pub roots: Vec<Root<'a>>,
    pub condition_bits: ConditionBits,
}

impl<'a> Plan<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut module_names = Names::default();
        let modules = model.trees.iter().map(|tree| module_names.member(&copy_name(model, tree))).collect();
        let terms = model.expressions().flat_map(|(expr, _)| expr.terms());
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
        let (roots, condition_bits) = tracking::roots_and_bits(model);
        Self {
            model,
            variables: model.variables.iter().map(field).collect(),
            stats: model.stats.iter().map(|stat| ident::snake(&stat.name)).collect(),
            conditions: model.conditions.iter().map(|condition| ident::camel(&condition.name)).collect(),
            actions: model.actions.iter().map(|action| ident::camel(&action.name)).collect(),
            trees: tree_names(model),
            modules,
            previous,
            first_delays,
            first_delay_numbers,
            roots,
            condition_bits,
        }
    }

    /// The parameter of an impl that evaluates these: any `L` will do unless they call the game's leaves.
    pub fn leaves_parameter(&self, expressions: impl IntoIterator<Item = &'a Expr>) -> TokenStream {
        leaves_parameter(expressions.into_iter().any(|expr| self.calls_leaves(expr)))
    }

    pub fn calls_leaves(&self, expr: &Expr) -> bool {
        self.model.terms(expr).any(|term| is_code(self.model, term))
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

pub fn right_hand_sides(effects: &Effects) -> impl Iterator<Item = &Expr> {
    effects.assignments().map(|(_, value)| value)
}
