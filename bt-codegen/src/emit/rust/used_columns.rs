//! Loading and storing just the variables that some code uses.
//!
//! The optimizer can drop the others by itself, but in time that grows with the square of their number.

use std::collections::BTreeSet;

use bt_rules::model::{Body, Effects, Expr, Model, Scope, Variable};
use proc_macro2::TokenStream;
use quote::quote;

use super::dependency::is_code;
use super::plan::Plan;
use super::sync;
use super::tracking::Root;

/// For the `each_tick` cells.
pub fn of_game(plan: &Plan) -> TokenStream {
    let cells = plan.model.variables.iter().filter_map(|variable| variable.each_tick.as_ref());
    let read = variables_in(plan.model, cells.map(|cell| &cell.value));
    let written = variables_where(plan.model, |variable| variable.each_tick.is_some());
    implement(plan, quote!(Game), &read, &written, false)
}

/// For the rest of a tick of the `Root` of a tree's module.
pub fn of_root(plan: &Plan, root: &Root) -> TokenStream {
    let model = plan.model;
    let trees = root.trees.iter().map(|&tree| &model.trees[tree]);
    let actions = root.actions.iter().map(|&action| &model.actions[action]);
    let cells = trees.clone().flat_map(|it| it.expressions()).chain(actions.clone().flat_map(|it| it.expressions()));
    let expressions: Vec<_> = cells.map(|(expr, _)| expr).collect();
    let effects = trees.clone().flat_map(|it| it.effects()).chain(actions.clone().flat_map(|it| it.effects()));

    // The end of every tick sends, records and resets these, whatever the tree.
    let mut read = variables_where(model, |variable| variable.sync);
    read.extend(&plan.previous);
    let mut written = variables_where(model, |variable| matches!(variable.scope, Scope::Signal | Scope::Flag));
    read.extend(variables_in(model, expressions.iter().copied()));
    written.extend(effects.flat_map(Effects::targets));

    let calls_rust = { actions }.any(|action| action.code)
        || { trees }.any(|tree| matches!(tree.body, Body::Rust(_)))
        || expressions.iter().flat_map(|expr| model.terms(expr)).any(|term| is_code(model, term));
    implement(plan, quote!(Root), &read, &written, calls_rust)
}

fn variables_in<'a>(model: &'a Model, expressions: impl Iterator<Item = &'a Expr>) -> BTreeSet<usize> {
    let terms = expressions.flat_map(|expr| model.terms(expr));
    terms.filter_map(|term| if let Expr::Variable(index) = *term { Some(index) } else { None }).collect()
}

fn variables_where(model: &Model, wanted: impl Fn(&Variable) -> bool) -> BTreeSet<usize> {
    (0..model.variables.len()).filter(|&index| wanted(&model.variables[index])).collect()
}

fn implement(
    plan: &Plan,
    ty: TokenStream,
    read: &BTreeSet<usize>,
    written: &BTreeSet<usize>,
    calls_rust: bool,
) -> TokenStream {
    let (loaded, stored) = (fields(plan, read.union(written)), fields(plan, written.iter()));
    quote! {
        impl UsedColumns<Game> for #ty {
            const CALLS_RUST: bool = #calls_rust;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn load(columns: &__Columns, lane: usize, blackboard: &mut Blackboard) {
                #(blackboard.#loaded = columns.#loaded[lane];)*
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn store(columns: &mut __Columns, lane: usize, blackboard: &Blackboard) {
                #(columns.#stored[lane] = blackboard.#stored;)*
            }
        }
    }
}

/// These variables, and all that the rules keep in a blackboard.
fn fields<'a>(plan: &Plan, variables: impl Iterator<Item = &'a usize>) -> Vec<TokenStream> {
    let declared = variables.map(|&index| &plan.variables[index]).map(|field| quote!(#field));
    let previous = plan.previous.iter().map(|&index| &plan.variables[index]).map(|field| quote!(__previous.#field));
    let timers = (!plan.model.cooldown_groups.is_empty()).then(|| quote!(__cooldown_groups));
    let synced = (!sync::words(plan).is_empty()).then(|| quote!(__synced));
    declared.chain(previous).chain(timers).chain(synced).collect()
}
