//! The items of one tree's module, and the types that stand for its cells.

use bt_rules::model::{Effects, Expr, Formula};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::dependency::{Dependency, dependency};
use super::names::Names;
use super::plan::{Plan, right_hand_sides};
use super::{conditions, describe, doc, expr};

/// Every cell has a type of its own, even where two are spelt alike: else tuning one could rename or remove a type.
pub struct TreeItems<'a> {
    pub plan: &'a Plan<'a>,
    pub names: Names,
    /// In the order of the sheet.
    pub items: Vec<TokenStream>,
}

impl<'a> TreeItems<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Self { plan, names: Names::default(), items: Vec::new() }
    }

    pub fn condition(&mut self, cell: &Formula) -> TokenStream {
        if let Expr::Condition(index) = cell.value {
            let name = &self.plan.conditions[index];
            return quote!(conditions::#name);
        }
        let name = self.names.item(&describe::condition(self.plan.model, &cell.value), "Check");
        let body = expr::emit(self.plan, &cell.value);
        let implementation = conditions::implement(self.plan, &cell.value, quote!(#name), body);
        self.declare(&name, doc::cell(&cell.text, &cell.at), implementation);
        quote!(#name)
    }

    pub fn effect(&mut self, hint: &str, cell: &'a Effects) -> Ident {
        let name = self.names.item(hint, "Effect");
        let (parameter, body) = (self.plan.leaves_parameter(right_hand_sides(cell)), expr::effects(self.plan, cell));
        let implementation = quote! {
            impl<#parameter> bt::Effect<Game, L> for #name {
                #[inline]
                fn apply(cx: &mut Context<'_, L>) { #body }
            }
        };
        self.declare(&name, doc::cell(&cell.text, &cell.at), implementation);
        name
    }

    /// A type with a method, not a `Const<N>`: a number inside a type would recompile the whole tree when it is tuned.
    pub fn number(&mut self, hint: &str, suffix: &str, cell: &'a Formula) -> Ident {
        let name = self.names.item(hint, suffix);
        let (parameter, value) = (self.plan.leaves_parameter([&cell.value]), expr::emit(self.plan, &cell.value));
        let varies = (dependency(self.plan.model, &cell.value) != Dependency::Stats).then_some(true).into_iter();
        let implementation = quote! {
            impl<#parameter> bt::Number<Game, L> for #name {
                #(const VARIES: bool = #varies;)*
                #[inline]
                fn value(cx: &Context<'_, L>) -> i32 { #value }
            }
        };
        self.declare(&name, doc::cell(&cell.text, &cell.at), implementation);
        name
    }

    /// `None` for equal weights.
    pub fn weights(&mut self, weights: &'a [Formula]) -> Option<Ident> {
        let (cell, name) = (weights.first()?, self.names.item("child", "Weights"));
        let parameter = self.plan.leaves_parameter(weights.iter().map(|weight| &weight.value));
        let children = (0..weights.len()).map(Literal::usize_unsuffixed);
        let values = weights.iter().map(|weight| expr::emit(self.plan, &weight.value));
        let implementation = quote! {
            impl<#parameter> bt::Weights<Game, L> for #name {
                #[inline]
                fn weight(child: usize, cx: &Context<'_, L>) -> f32 { match child { #(#children => #values,)* _ => 0.0 } }
            }
        };
        self.declare(&name, doc::cell(&cell.text, &cell.at), implementation);
        Some(name)
    }

    fn declare(&mut self, name: &Ident, doc: TokenStream, implementation: TokenStream) {
        self.items.push(quote!(#doc pub struct #name; #implementation));
    }
}
