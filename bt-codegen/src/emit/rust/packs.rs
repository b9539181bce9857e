//! The items of `Game` and `Roster` that deal with group variables and `pack_size()`.

use bt_rules::model::{Scope, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::plan::Plan;
use super::values;
use super::variables::in_scope;

pub fn game_items(plan: &Plan) -> TokenStream {
    let shared = in_scope(plan, Scope::Group);
    if shared.is_empty() {
        return TokenStream::new();
    }
    let has_rust = plan.model.uses_rust();
    let changes = shared.iter().filter(|_| has_rust).map(|&(index, field)| {
        let value = values::wrap(plan.model, plan.model.variables[index].ty, quote!(cx.blackboard.#field));
        let differs = differs(plan, index, quote!(cx.blackboard.#field), quote!(before.#field));
        quote! {
            if #differs {
                cx.share(#index, Assignment::Set, #value);
                cx.blackboard.#field = before.#field;
            }
        }
    });
    quote! {
        #[inline]
        fn share_changes<L>(before: &Blackboard, cx: &mut Context<'_, L>) { #(#changes)* }

        fn apply(blackboard: &mut Blackboard, write: Write) { write.apply::<Self>(blackboard) }
    }
}

pub fn roster_items(plan: &Plan) -> TokenStream {
    let (shared, pack_size) = (in_scope(plan, Scope::Group), in_scope(plan, Scope::PackSize));
    let (uses_packs, uses_pack_size) = (!shared.is_empty() || !pack_size.is_empty(), !pack_size.is_empty());
    let differences = shared.iter().map(|&(index, field)| differs(plan, index, quote!(a.#field), quote!(b.#field)));
    let [shared, pack_size] = [&shared, &pack_size].map(|variables| variables.iter().map(|(_, field)| field));
    quote! {
        const USES_PACKS: bool = #uses_packs;
        const USES_PACK_SIZE: bool = #uses_pack_size;

        #[inline(always)]
        fn copy_group_variables(from: &Blackboard, to: &mut Blackboard) { #(to.#shared = from.#shared;)* }

        #[inline(always)]
        fn group_variables_differ(a: &Blackboard, b: &Blackboard) -> bool { false #(| (#differences))* }

        #[inline(always)]
        fn set_pack_size(blackboard: &mut Blackboard, members: i32) { #(blackboard.#pack_size = members;)* }
    }
}

/// Floats are compared by their bits, or a NaN would always count as just written.
fn differs(plan: &Plan, variable: usize, a: TokenStream, b: TokenStream) -> TokenStream {
    if plan.model.variables[variable].ty == Type::Float {
        quote!(#a.to_bits() != #b.to_bits())
    } else {
        quote!(#a != #b)
    }
}
