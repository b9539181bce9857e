//! An enum of the sheets as a Rust enum.

use std::collections::HashMap;

use bt_sheets::ident;
use bt_sheets::table::{Enum, Member};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::doc;

pub fn emit(definition: &Enum) -> TokenStream {
    // Rust has no empty `repr(i32)` enum, and no default for one.
    let placeholder = [Member { name: "None".to_owned(), value: 0 }];
    let members = if definition.members.is_empty() { &placeholder[..] } else { &definition.members };

    // Rust gives a value to one variant only, so a later member with the same value is another name for it.
    let mut by_value = HashMap::new();
    let (mut variants, mut names, mut aliases) = (Vec::new(), Vec::new(), Vec::new());
    for Member { name, value } in members {
        let (variant, doc) = (ident::camel(name), doc::comment(&format!("{name}, which is {value}.")));
        if let Some(first) = by_value.get(value) {
            aliases.push(quote!(#doc pub const #variant: Self = Self::#first;));
            continue;
        }
        let (default, literal) = (variants.is_empty().then(|| quote!(#[default])), Literal::i32_unsuffixed(*value));
        variants.push(quote!(#doc #default #variant = #literal));
        names.push(quote!(Self::#variant => #name));
        by_value.insert(value, variant);
    }

    let name = ident::camel(&definition.name);
    let all = definition.members.iter().map(|member| ident::camel(&member.name));
    let origin = if definition.declared { "as the sheets declare it" } else { "with the members that its cells use" };
    let doc = doc::comment(&format!("The enum {}, {origin}.", definition.name));
    quote! {
        #doc
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(i32)]
        pub enum #name { #(#variants,)* }

        impl #name {
            #(#aliases)*

            #[doc = " Every member, in the order of the sheets."]
            pub const ALL: &'static [Self] = &[#(Self::#all),*];

            #[doc = " Its name as the sheets spell it."]
            pub const fn name(self) -> &'static str {
                match self { #(#names,)* }
            }
        }

        impl ::bt_runtime::table::Field for #name {
            const SIZE: usize = 4;

            #[inline]
            fn read(table: &'static [u8], at: usize) -> Self {
                Self::ALL[<u32 as ::bt_runtime::table::Field>::read(table, at) as usize]
            }
        }
    }
}
