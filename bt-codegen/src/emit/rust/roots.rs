//! The trees that are monsters' roots: the enum over their states, and their part in the vector path.

use std::collections::BTreeSet;

use bt_rules::interpreter::Program;
use bt_rules::model::{Body, Type};
use bt_sheets::ident;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::plan::{Plan, leaves_parameter};
use super::tracking::Root;
use super::trees::rust_tree;
use super::{actions, doc, expr, structure, used_columns};

pub fn emit(plan: &Plan) -> TokenStream {
    let (names, (parameter, bounds)) = (names(plan), generics(plan));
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
    }
}

/// What makes the `Root` of a tree's module the root of a monster.
pub fn implement(plan: &Plan, root: &Root, structure: u64, program: &Program) -> TokenStream {
    let (name, structure, (parameter, bounds)) = (&plan.model.trees[root.tree].name, hex(structure), generics(plan));
    let bits = Literal::usize_unsuffixed(bits(plan, root).map(|(bit, _)| bit + 1).max().unwrap_or(0));
    let used_columns = used_columns::of_root(plan, root);
    let keys = program.word_keys().flatten().map(hex);
    let (evaluate, apply_effects) = (evaluate(plan, root), apply_effects(plan, root));
    quote! {
        impl RootTree for Root {
            const NAME: &'static str = #name;
            const STRUCTURE: u64 = #structure;
            const WORD_KEYS: &[u64] = &[#(#keys),*];
            const CONDITION_BITS: usize = #bits;
        }

        impl<#parameter> VectorPath<Game, L> for Root #bounds {
            #evaluate
            #apply_effects
        }

        #used_columns
    }
}

/// The items of `Roster` that deal with roots.
pub fn roster_items(plan: &Plan) -> TokenStream {
    // Only a tree in Rust can hide a sheet's tree from the generator.
    let structures = if plan.model.has_rust_trees() { structure::hashes(plan.model) } else { Vec::new() };
    let (structures, names) = (structures.into_iter().map(hex), names(plan));
    let monsters = plan.roots.iter().map(|root| {
        let monsters = root.monsters.iter().map(|&monster| ident::camel(&plan.model.monsters[monster].key));
        quote!(#(Monster::#monsters)|*)
    });
    quote! {
        type AnyBrain = __AnyBrain;
        type EachTick = Self;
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

/// The parameter and the bounds of an impl that ticks roots.
fn generics(plan: &Plan) -> (TokenStream, TokenStream) {
    // A tree written in Rust may ask more of the leaves than the sheets know.
    let rust_trees = plan.model.trees.iter().filter_map(|tree| match &tree.body {
        Body::Rust(path) => Some(rust_tree(path)),
        _ => None,
    });
    (leaves_parameter(plan.model.has_leaves()), quote!(where #(#rust_trees: bt::node::Tick<Game, L>,)*))
}

fn hex(hash: u64) -> Literal {
    format!("{hash:#018x}").parse().expect("it is a number")
}

/// Each bit of a root, in order, with the condition that has it.
fn bits(plan: &Plan, root: &Root) -> impl Iterator<Item = (usize, usize)> + Clone {
    let bits = root.conditions.keys().filter_map(|&condition| Some((plan.condition_bits.bits[condition]?, condition)));
    Vec::from_iter(BTreeSet::from_iter(bits)).into_iter()
}

fn evaluate(plan: &Plan, root: &Root) -> TokenStream {
    let bits = bits(plan, root);
    let docs = bits
        .clone()
        .map(|(bit, it)| doc::item(&format!("Bit {bit}"), root.conditions[&it].iter().map(|cell| &cell.at)));
    let numbers = bits.clone().map(|(bit, _)| Literal::usize_unsuffixed(bit));
    let values = bits.map(|(_, condition)| expr::emit(plan, &plan.condition_bits.expressions[condition]));
    quote! {
        #(#docs)*
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn evaluate(cx: &Context<'_, L>, bits: &mut ConditionBits) { #(bits.add(#numbers, #values);)* }
    }
}

fn apply_effects(plan: &Plan, root: &Root) -> TokenStream {
    let effects = root.actions.iter().filter_map(|&index| {
        let (number, action) = (actions::effect_number(plan.model, index)?, &plan.actions[index]);
        let targets: BTreeSet<_> = plan.model.actions[index].on_tick.as_ref()?.targets().collect();
        let fields: Vec<_> = targets.iter().map(|&variable| &plan.variables[variable]).collect();
        let olds: Vec<_> = fields.iter().map(|field| format_ident!("old_{}", *field)).collect();
        let picks = targets.iter().map(|&variable| match plan.model.variables[variable].ty {
            Type::Int => quote!(pick_int),
            Type::Float => quote!(pick_float),
            Type::Bool | Type::Enum(_) | Type::Id => quote!(pick),
        });
        Some(quote! {
            #(let #olds = cx.blackboard.#fields;)*
            <actions::#action as bt::Action<Game, L>>::on_tick(cx, 0);
            #(cx.blackboard.#fields = picker.#picks(#number, cx.blackboard.#fields, #olds);)*
        })
    });
    quote! {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn apply_effects(picker: EffectPicker, cx: &mut Context<'_, L>) { #(#effects)* }
    }
}
