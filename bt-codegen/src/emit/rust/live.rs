//! What lets a reload replace the game's stats and tables, and an interpreted tree call the game's Rust.

use bt_rules::model::{Body, Type};
use bt_sheets::ident;
use bt_sheets::table::Tables;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::plan::{Plan, leaves_parameter};
use super::trees::rust_tree;
use super::{tables, values};
use crate::emit::File;

pub fn emit(plan: &Plan, tables: &Tables) -> TokenStream {
    let (rows, stats, coded) = (tables::row_types(tables), stats_from(plan), coded(plan));
    let (names, trees, _) = rust_trees(plan);
    quote! {
        static PATCHED_STATS: bt::table::Latest<&'static [Stats]> = bt::table::Latest::new();

        impl Patchable for Game {
            type Room = [u8; 2 * size_of::<__AnyBrain>() + 384];
            const ROOM: Self::Room = [0; _];
            const TABLES: &[fn() -> &'static bt::table::Table] = &[#(<#rows as bt::table::Row>::table),*];
            const RUST_TREES: &[RustTreeType] = &[#(RustTreeType::of::<trees::#trees>(#names)),*];

            #[inline]
            fn layouts() -> &'static [u8] { include_bytes!("layouts.bin") }

            #[inline]
            fn patched_stats() -> &'static bt::table::Latest<&'static [Stats]> { &PATCHED_STATS }

            #stats
        }

        #coded
    }
}

/// The file that [`emit`] includes.
pub fn layouts(tables: &Tables) -> File {
    File::new("layouts.bin", postcard::to_allocvec(&tables::layouts(tables)).expect("layouts are plain data"))
}

fn stats_from(plan: &Plan) -> TokenStream {
    let fields = plan.model.stats.iter().zip(&plan.stats).enumerate().map(|(index, (stat, field))| {
        let (index, ty) = (Literal::usize_unsuffixed(index), values::ty(plan.model, stat.ty));
        let arm = match stat.ty {
            Type::Enum(_) => quote!(Value::Member(member) => *#ty::ALL.get(member as usize)?),
            _ => {
                let pattern = values::wrap(plan.model, stat.ty, quote!(value));
                quote!(#pattern => value)
            }
        };
        quote!(#field: match *values.get(#index)? { #arm, _ => return None })
    });
    quote! {
        #[inline]
        fn stats_from(values: &[Value]) -> Option<Stats> { Some(Stats { #(#fields),* }) }
    }
}

fn coded(plan: &Plan) -> TokenStream {
    let conditions = plan.model.conditions.iter().filter(|it| it.when.is_none()).map(|condition| {
        let (name, method) = (&condition.name, ident::condition_method(&condition.name));
        quote!(#name => Leaves::#method(cx.leaves, cx),)
    });
    let actions = plan.model.actions.iter().zip(&plan.actions).filter(|(it, _)| it.code).map(|(action, name)| {
        let [start, tick, halt] = ident::action_methods(&action.name);
        quote! {
            (Action::#name, ActionCall::Start) => Leaves::#start(cx.leaves, cx),
            (Action::#name, ActionCall::Tick(frame)) => return Leaves::#tick(cx.leaves, cx, frame),
            (Action::#name, ActionCall::Halt) => Leaves::#halt(cx.leaves, cx),
        }
    });
    let (parameter, (names, trees, paths)) = (leaves_parameter(plan.model.has_leaves()), rust_trees(plan));
    quote! {
        impl<#parameter> Coded<L> for Game where #(#paths: bt::node::Tick<Game, L>,)* {
            fn condition(name: &str, cx: &Context<'_, L>) -> bool {
                match name { #(#conditions)* _ => false }
            }

            fn action(action: Action, call: ActionCall, cx: &mut Context<'_, L>) -> bt::Status {
                match (action, call) { #(#actions)* _ => {} }
                bt::Status::Running
            }

            fn rust_tree<V: TreeVisitor<Self, L>>(name: &str, visitor: V) -> Option<V::Output> {
                match name { #(#names => Some(visitor.visit::<trees::#trees>()),)* _ => None }
            }
        }
    }
}

/// Of each: its name in the sheets, the struct that wraps it, and its own type.
fn rust_trees<'a>(plan: &'a Plan) -> (Vec<&'a str>, Vec<&'a Ident>, Vec<syn::Path>) {
    let trees = plan.model.trees.iter().zip(&plan.trees).filter_map(|(tree, wrapper)| match &tree.body {
        Body::Rust(path) => Some((tree.name.as_str(), wrapper, rust_tree(path))),
        _ => None,
    });
    trees.collect()
}
