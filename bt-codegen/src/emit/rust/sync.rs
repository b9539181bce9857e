//! The `sync` variables as the words that go to clients.

use bt_rules::model::Type;
use proc_macro2::TokenStream;
use quote::quote;

use super::plan::Plan;

pub struct Word {
    /// What a snapshot calls the bits that were last sent.
    pub name: String,
    /// Its bits, from `blackboard`.
    pub bits: TokenStream,
}

pub fn words(plan: &Plan) -> Vec<Word> {
    let mut words = Vec::new();
    for (variable, field) in plan.model.variables.iter().zip(&plan.variables).filter(|(it, _)| it.sync) {
        let value = quote!(blackboard.#field);
        let bits = if variable.ty == Type::Float { quote!(#value.to_bits()) } else { quote!(#value as u32) };
        words.push(Word { name: format!("sync({})", variable.name), bits });
        if variable.ty == Type::Id {
            words.push(Word { name: format!("sync({}, high)", variable.name), bits: quote!((#value >> 32) as u32) });
        }
    }
    words
}

/// The items of `Game` that send them.
pub fn emit(plan: &Plan) -> Option<TokenStream> {
    let bits: Vec<_> = words(plan).into_iter().map(|word| word.bits).collect();
    let numbers = 0..bits.len();
    (!bits.is_empty()).then(|| {
        quote! {
            #[inline]
            fn synced(blackboard: &Blackboard) -> &[u32] { &blackboard.__synced }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn needs_sync(blackboard: &Blackboard) -> bool { #((blackboard.__synced[#numbers] != #bits))|* }

            #[inline]
            fn sync<L>(first_event: usize, cx: &mut Context<'_, L>) {
                let blackboard = &mut cx.blackboard;
                if Self::needs_sync(blackboard) {
                    let words = [#(#bits),*];
                    let sent = ::core::mem::replace(&mut blackboard.__synced, words);
                    cx.sync(first_event, &sent, &words);
                }
            }
        }
    })
}
