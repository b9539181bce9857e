//! How a game names one variable or one row: the module `variables`, and `FromRow`.

use bt_rules::model::Scope;
use proc_macro2::TokenStream;
use quote::quote;

use super::plan::Plan;
use super::{doc, values};

pub fn emit(plan: &Plan) -> TokenStream {
    TokenStream::from_iter([variables(plan), from_row(plan)])
}

/// A value for each variable, which reaches just that one in either layout.
fn variables(plan: &Plan) -> TokenStream {
    let all = plan.model.variables.iter().zip(&plan.variables);
    let public: Vec<_> = all.filter(|(variable, _)| variable.scope != Scope::PackSize).collect();
    let docs = public.iter().map(|(variable, _)| doc::cell(&variable.name, &variable.at));
    let fields = public.iter().map(|(_, field)| field);
    let impls = public.iter().map(|(variable, field)| {
        let (ty, is_shared) = (values::ty(plan.model, variable.ty), variable.scope == Scope::Group);
        let writable = (variable.scope != Scope::Flag).then(|| {
            quote! {
                impl bt::Writable<Game> for variables::#field {
                    #[inline]
                    fn field_mut(blackboard: &mut Blackboard) -> &mut #ty { &mut blackboard.#field }
                    #[inline]
                    fn column_mut(columns: &mut __Columns) -> &mut [#ty; LANES] { &mut columns.#field }
                }
            }
        });
        quote! {
            impl bt::Readable<Game> for variables::#field {
                type Value = #ty;
                const IS_SHARED: bool = #is_shared;
                #[inline]
                fn field(blackboard: &Blackboard) -> #ty { blackboard.#field }
                #[inline]
                fn column(columns: &__Columns) -> &[#ty; LANES] { &columns.#field }
            }

            #writable
        }
    });
    quote! {
        #[doc = " The fields of `Blackboard`, for `World::get` and `World::set`."]
        pub mod variables { #(#docs #[derive(Clone, Copy)] pub struct #fields;)* }

        #(#impls)*
    }
}

fn from_row(plan: &Plan) -> TokenStream {
    let tables = [
        (quote!(Monster), quote!(Monsters), plan.model.monsters.len()),
        (quote!(Action), quote!(Actions), plan.model.actions.len()),
    ];
    let impls = tables.into_iter().filter(|&(_, _, rows)| rows > 0).map(|(ty, table, _)| {
        quote! {
            impl bt::FromRow for #ty {
                type Row = tables::#table;

                #[inline]
                fn from_row(row: tables::#table) -> Self { <Self as bt::Named>::ALL[bt::table::Row::number(row) as usize] }
            }
        }
    });
    impls.collect()
}
