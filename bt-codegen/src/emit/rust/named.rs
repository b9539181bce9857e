//! The enums `Monster`, `Action` and `Mark`.

use bt_rules::model::Model;
use bt_sheets::ident;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::doc;

pub fn emit(model: &Model) -> TokenStream {
    let monsters = model.monsters.iter().map(|monster| (&*monster.key, doc::cell(&monster.key, &monster.at)));
    let actions = model.actions.iter().map(|action| (&*action.name, doc::cell(&action.name, &action.at)));
    let marks = model.marks.iter().map(|mark| (&**mark, doc::comment(&format!("The mark {mark}."))));
    TokenStream::from_iter([
        named(quote!(Monster), " A row of `Monsters`.", monsters.collect()),
        named(quote!(Action), " A row of `Actions`.", actions.collect()),
        named(quote!(Mark), " The name of a mark.", marks.collect()),
        row_accessor(quote!(Monster), quote!(Monsters), model.monsters.len()),
        row_accessor(quote!(Action), quote!(Actions), model.actions.len()),
    ])
}

fn named(ty: TokenStream, summary: &str, values: Vec<(&str, TokenStream)>) -> TokenStream {
    let (names, docs): (Vec<_>, Vec<_>) = values.into_iter().unzip();
    let variants: Vec<_> = names.iter().map(|name| ident::camel(name)).collect();
    let mut by_name: Vec<_> = (0..names.len()).collect();
    by_name.sort_by_key(|&index| names[index]);
    let by_name = by_name.into_iter().map(Literal::usize_unsuffixed);
    quote! {
        #[doc = #summary]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #ty { #(#docs #variants,)* }

        impl bt::Named for #ty {
            const ALL: &'static [Self] = &[#(Self::#variants),*];
            const NAMES: &'static [&'static str] = &[#(#names),*];
            const BY_NAME: &'static [u16] = &[#(#by_name),*];

            #[inline]
            fn index(self) -> usize { self as usize }
        }

        impl ::core::fmt::Display for #ty {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { f.pad(bt::Named::name(*self)) }
        }
    }
}

fn row_accessor(ty: TokenStream, table: TokenStream, rows: usize) -> TokenStream {
    if rows == 0 {
        return TokenStream::new();
    }
    quote! {
        impl #ty {
            #[doc = " Its row, with any columns of the game's own."]
            #[inline]
            pub fn row(self) -> tables::#table {
                tables::#table::at(self as usize).expect("the table has a row for each")
            }
        }
    }
}
