//! Conditions as types and as methods, each with how the vector path tracks it.

use bt_rules::model::{Expr, Formula};
use bt_sheets::ident;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::dependency::{Dependency, dependency, guard, tracked};
use super::plan::{Plan, leaves_parameter};
use super::{doc, expr};

/// The `conditions` module, whose impls stay outside it so that no name from the sheets can hide one of ours.
pub fn emit(plan: &Plan) -> TokenStream {
    let (rows, names) = (&plan.model.conditions, &plan.conditions);
    let docs = rows.iter().map(|row| doc::cell(row.when.as_ref().map_or(&row.name, |it| &it.text), &row.at));
    let impls = rows.iter().zip(names).enumerate().map(|(index, (row, name))| {
        let body = row.when.as_ref().map_or_else(
            || {
                let method = ident::condition_method(&row.name);
                quote!(Leaves::#method(cx.leaves, cx))
            },
            |when| expr::emit(plan, &when.value),
        );
        implement(plan, &Expr::Condition(index), quote!(conditions::#name), body)
    });
    quote! {
        #[doc = " The rows of `Conditions`. In a tree of your own, use one as `If<conditions::Name>`."]
        pub mod conditions { #(#docs pub struct #names;)* }
        #(#impls)*
    }
}

/// Makes `ty` the condition `expr`, which `body` evaluates.
pub fn implement(plan: &Plan, expr: &Expr, ty: TokenStream, body: TokenStream) -> TokenStream {
    let parameter = leaves_parameter(plan.calls_leaves(expr));
    let (tracking, guard) = (tracking(plan, expr), guard_method(plan, quote!(guard), expr));
    quote! {
        impl<#parameter> bt::Condition<Game, L> for #ty {
            const TRACKING: Tracking = #tracking;
            #[inline]
            fn holds(cx: &Context<'_, L>) -> bool { #body }
            #guard
        }
    }
}

/// A condition that is a cell of an action or pattern: the constant that says how it is tracked, and the method.
pub fn method(plan: &Plan, constant: TokenStream, method: TokenStream, cell: &Formula) -> TokenStream {
    let (tracking, body) = (tracking(plan, &cell.value), expr::emit(plan, &cell.value));
    let doc = doc::cell(&cell.text, &cell.at);
    quote! {
        #doc
        #[inline]
        fn #method(cx: &Context<'_, L>) -> bool { #body }
        const #constant: Tracking = #tracking;
    }
}

/// A method that gives the guard of a condition, if it needs one and has one.
pub fn guard_method(plan: &Plan, method: TokenStream, condition: &Expr) -> Option<TokenStream> {
    if dependency(plan.model, condition) != Dependency::Anything {
        return None;
    }
    let guard = expr::emit(plan, &guard(plan.model, condition)?);
    Some(quote!(#[inline] fn #method(cx: &Context<'_, L>) -> bool { #guard }))
}

fn tracking(plan: &Plan, condition: &Expr) -> TokenStream {
    let bit = tracked(plan.model, condition).and_then(|expr| plan.condition_bits.bit(&expr));
    match (dependency(plan.model, condition), bit.map(Literal::usize_unsuffixed)) {
        (Dependency::Stats, _) => quote!(Tracking::Constant),
        (Dependency::Blackboard, Some(bit)) => quote!(Tracking::Bit(#bit)),
        (Dependency::Anything, Some(bit)) => quote!(Tracking::GuardBit(#bit)),
        (_, None) => quote!(Tracking::None),
    }
}
