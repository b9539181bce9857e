//! The rows of a pattern table.

use bt_rules::model::{Interrupt, Pattern};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::actions::stats_method;
use super::plan::Plan;
use super::{conditions, doc, expr};

/// The type that holds the cells of one row, other than its steps.
pub fn rules(plan: &Plan, tree: usize, row: usize, name: &Ident) -> TokenStream {
    let pattern = &plan.model.trees[tree].patterns()[row];
    let (doc, layout) =
        (doc::cell(&pattern.name, &pattern.at), layout(pattern, plan.first_delay_numbers.get(&(tree, row))));
    let parameter = plan.leaves_parameter(pattern.formulas().map(|formula| &formula.value));
    let priority = Literal::i32_unsuffixed(pattern.priority);
    let cancel_to = pattern.cancel_to.map(Literal::usize_unsuffixed).into_iter();

    let when = pattern.when.iter().map(|it| conditions::method(plan, quote!(WHEN), quote!(when), it));
    let guard = pattern.when.iter().filter_map(|it| conditions::guard_method(plan, quote!(when_guard), &it.value));
    let cancel_when =
        pattern.cancel_when.iter().map(|it| conditions::method(plan, quote!(CANCEL_WHEN), quote!(cancel_when), it));
    let weight = pattern.weight.iter().map(|it| {
        let (doc, value) = (doc::cell(&it.text, &it.at), expr::emit(plan, &it.value));
        quote!(#doc #[inline] fn weight(cx: &Context<'_, L>) -> f32 { #value })
    });
    let cooldown = pattern.cooldown.iter().map(|it| {
        let (doc, value) = (doc::cell(&it.text, &it.at), expr::emit(plan, &it.value));
        quote!(#doc #[inline] fn cooldown(cx: &Context<'_, L>) -> Option<i32> { Some(#value) })
    });
    let minimum =
        pattern.min_frames.iter().map(|it| stats_method(plan, quote!(fn min_frames(stats: &Stats) -> i32), it, false));
    let uses = pattern.uses.iter().map(|it| stats_method(plan, quote!(fn uses(stats: &Stats) -> i32), it, false));
    let methods = when.chain(guard).chain(cancel_when).chain(weight).chain(cooldown).chain(minimum).chain(uses);
    let no_repeat =
        pattern.no_repeat.iter().map(|it| stats_method(plan, quote!(fn no_repeat(stats: &Stats) -> i32), it, false));
    quote! {
        #doc
        pub struct #name;

        impl Layout for #name { #layout }

        impl<#parameter> Rules<Game, L> for #name {
            #(const CANCEL_TO: Option<usize> = Some(#cancel_to);)*
            #[inline]
            fn priority() -> i32 { #priority }
            #(#methods)*
            #(#no_repeat)*
        }
    }
}

fn layout(pattern: &Pattern, first_delay: Option<&u32>) -> TokenStream {
    let interrupt = match pattern.interrupt {
        Interrupt::Yes => None,
        Interrupt::Buffered => Some(quote!(Buffered)),
        Interrupt::Forced => Some(quote!(Forced)),
        Interrupt::Never => Some(quote!(Never)),
    };
    let timer = match pattern.cooldown_group.map(Literal::usize_unsuffixed) {
        Some(group) => Some(quote!(Group(#group))),
        None => pattern.cooldown.as_ref().map(|_| quote!(Own)),
    };
    let (interrupt, timer, first_delay) = (interrupt.iter(), timer.iter(), first_delay.into_iter());
    let no_repeat = pattern.no_repeat.iter().map(|_| true);
    let uses = pattern.uses.as_ref().map(|_| {
        quote!(
            const HAS_USES: bool = true;
        )
    });
    quote! {
        #(const INTERRUPT: Interrupt = Interrupt::#interrupt;)*
        #(const COOLDOWN: Timer = Timer::#timer;)*
        #(const FIRST_DELAY: Option<u32> = Some(#first_delay);)*
        #uses
        #(const HAS_NO_REPEAT: bool = #no_repeat;)*
    }
}
