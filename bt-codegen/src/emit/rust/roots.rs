//! The trees that are monsters' roots: the enum over their states, and their part in the vector path.

use std::collections::BTreeSet;

use bt_rules::model::{Body, Type};
use bt_sheets::ident;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::plan::{Plan, leaves_parameter};
use super::slots::Root;
use super::trees::rust_tree;
use super::{actions, structure};

pub fn emit(plan: &Plan) -> TokenStream {
    let (names, parameter) = (names(plan), leaves_parameter(plan.model.has_leaves()));
    // A tree written in Rust may ask more of the leaves than the sheets know.
    let rust_trees = plan.model.trees.iter().filter_map(|tree| match &tree.body {
        Body::Rust(path) => Some(rust_tree(path)),
        _ => None,
    });
    let bounds = quote!(where #(#rust_trees: bt::node::Tick<Game, L>,)*);
    let structures = structure::hashes(plan.model);
    let impls = plan.roots.iter().map(|root| {
        let (tree, name, structure) =
            (&plan.trees[root.tree], &plan.model.trees[root.tree].name, structures[root.tree]);
        let slots = sensed(plan, root).map(|(_, slot)| slot + 1).max().unwrap_or(0);
        let vector_path = vector_path(plan, root);
        quote! {
            impl RootTree for trees::#tree {
                const NAME: &'static str = #name;
                const STRUCTURE: u64 = #structure;
                const CONDITION_BITS: usize = #slots;
            }

            impl<#parameter> VectorPath<Game, L> for trees::#tree #bounds { #vector_path }
        }
    });
    quote! {
        #[doc(hidden)]
        #[derive(Clone, Copy)]
        pub enum __AnyBrain { #(#names(Brain<trees::#names>),)* }

        impl<#parameter> bt::Playable<L> for Game #bounds {
            #[inline]
            fn visit<V: Visitor<Self, L>>(brain: &mut __AnyBrain, visitor: V) -> V::Output {
                match *brain { #(__AnyBrain::#names(ref mut brain) => visitor.visit(brain),)* }
            }
        }

        #(#impls)*
    }
}

/// The items of `Roster` that deal with roots.
pub fn roster_items(plan: &Plan) -> TokenStream {
    // Only a tree in Rust can hide a sheet's tree from the generator.
    let structures = if plan.model.has_rust_trees() { structure::hashes(plan.model) } else { Vec::new() };
    let names = names(plan);
    let monsters = plan.roots.iter().map(|root| {
        let monsters = root.monsters.iter().map(|&monster| ident::camel(&plan.model.monsters[monster].key));
        quote!(#(Monster::#monsters)|*)
    });
    quote! {
        type AnyBrain = __AnyBrain;
        const STRUCTURES: &[u64] = &[#(#structures),*];

        fn brain(monster: Monster) -> __AnyBrain {
            match monster { #(#monsters => __AnyBrain::#names(Brain::NEW),)* }
        }

        #[inline]
        fn inspect<I: Inspector>(brain: &mut __AnyBrain, inspector: I) -> I::Output {
            match *brain { #(__AnyBrain::#names(ref mut brain) => inspector.inspect(brain),)* }
        }
    }
}

fn names<'a>(plan: &'a Plan) -> Vec<&'a Ident> {
    plan.roots.iter().map(|root| &plan.trees[root.tree]).collect()
}

/// The conditions below a root that have a slot, and their slots.
fn sensed(plan: &Plan, root: &Root) -> impl Iterator<Item = (usize, usize)> {
    root.conditions.iter().filter_map(|&condition| Some((condition, *plan.slots.get(&condition)?)))
}

fn vector_path(plan: &Plan, root: &Root) -> TokenStream {
    let slots = sensed(plan, root).map(|(_, slot)| Literal::usize_unsuffixed(slot));
    let types = sensed(plan, root).map(|(condition, _)| plan.condition(condition));
    let sensors = sensed(plan, root).map(|(condition, _)| plan.formulas.items[condition].sensor());
    let effects = root.actions.iter().filter_map(|&index| {
        let (number, action) = (actions::routine(plan.model, index)?, &plan.actions[index]);
        let targets: BTreeSet<_> = plan.model.actions[index].on_tick.as_ref()?.targets().collect();
        let names = targets.iter().map(|&variable| &plan.variables[variable]);
        let picks = targets.iter().map(|&variable| match plan.model.variables[variable].ty {
            Type::Int => quote!(pick_int),
            Type::Float => quote!(pick_float),
            Type::Bool | Type::Enum(_) | Type::Id => quote!(pick),
        });
        Some(quote! {
            let old = cx.blackboard;
            <actions::#action as bt::Action<Game, L>>::on_tick(cx, 0);
            #(cx.blackboard.#names = picker.#picks(#number, cx.blackboard.#names, old.#names);)*
        })
    });
    quote! {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn evaluate(cx: &Context<'_, L>, conditions: &mut ConditionBits) {
            #(conditions.add(#slots, #types::#sensors(cx));)*
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn apply_effects(picker: EffectPicker, cx: &mut Context<'_, L>) { #(#effects)* }
    }
}
