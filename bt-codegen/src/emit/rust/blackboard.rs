//! `Stats`, `Blackboard`, and the same variables in columns.

use bt_rules::model::Scope;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::plan::Plan;
use super::{access, doc, expr, sync, values};

pub fn emit(plan: &Plan) -> TokenStream {
    TokenStream::from_iter([stats(plan), blackboard(plan), columns(plan), access::emit(plan)])
}

fn stats(plan: &Plan) -> TokenStream {
    let (model, fields) = (plan.model, &plan.stats);
    let docs = model.stats.iter().map(|stat| doc::comment(&format!("The column {}.", stat.name)));
    let types = model.stats.iter().map(|stat| values::ty(plan.model, stat.ty));
    let rows = model.monsters.iter().map(|monster| {
        let values = monster
            .stats
            .iter()
            .zip(&model.stats)
            .map(|(value, stat)| values::constant(plan.model, value.unwrap_or(stat.ty.zero())));
        quote!(Stats { #(#fields: #values),* })
    });
    let count = model.monsters.len();
    quote! {
        #[doc = " The columns of `Monsters` that expressions can read. An empty cell is zero here."]
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Stats { #(#docs pub #fields: #types,)* }

        static STATS: [Stats; #count] = [#(#rows),*];

        impl Monster {
            #[doc = " Its stats, as its tree reads them: after a reload, those of the latest patch."]
            #[inline]
            pub fn stats(self) -> &'static Stats { &PATCHED_STATS.get().map_or(&STATS[..], |it| it)[self as usize] }
        }
    }
}

fn blackboard(plan: &Plan) -> TokenStream {
    let (variables, fields) = (&plan.model.variables, &plan.variables);
    let docs = variables.iter().map(|variable| doc::cell(&variable.name, &variable.at));
    let types = variables.iter().map(|variable| values::ty(plan.model, variable.ty));
    let defaults = variables.iter().map(|variable| match variable.scope {
        Scope::PackSize => quote!(1),
        _ => expr::over_stats(plan, &variable.default),
    });
    let (previous, previous_types) = previous(plan);
    let previous_defaults = plan.previous.iter().map(|&index| expr::over_stats(plan, &variables[index].default));
    let (groups, synced) = (plan.model.cooldown_groups.len(), synced_words(plan));
    let visibility = variables.iter().map(|variable| (variable.scope != Scope::PackSize).then(|| quote!(pub)));
    let bits = sync::words(plan).into_iter().map(|word| word.bits);
    let first_sync = (!synced.is_empty()).then(|| quote!(blackboard.__synced = [#(#bits),*];));
    quote! {
        #[doc = " The variables of one agent."]
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Blackboard {
            #(#docs #visibility #fields: #types,)*
            __previous: Previous,
            __cooldown_groups: [u32; #groups],
            #(__synced: [u32; #synced],)*
        }

        #[doc = " What `prev` reads."]
        #[derive(Clone, Copy, Debug, PartialEq)]
        struct Previous { #(#previous: #previous_types,)* }

        impl Blackboard {
            #[doc = " Every variable at its default."]
            pub fn new(stats: &Stats) -> Self {
                let mut blackboard = Self {
                    #(#fields: #defaults,)*
                    __previous: Previous { #(#previous: #previous_defaults,)* },
                    __cooldown_groups: [0; #groups],
                    #(__synced: [0; #synced],)*
                };
                #first_sync
                blackboard
            }
        }
    }
}

fn columns(plan: &Plan) -> TokenStream {
    let fields = &plan.variables;
    let types = plan.model.variables.iter().map(|variable| values::ty(plan.model, variable.ty));
    let (previous, previous_types) = previous(plan);
    let (groups, synced) = (plan.model.cooldown_groups.len(), synced_words(plan));
    let sent: Vec<_> = synced.iter().map(|_| quote!(__synced)).collect();
    quote! {
        #[doc(hidden)]
        #[repr(align(32))]
        pub struct __Columns {
            #(#fields: [#types; LANES],)*
            __previous: PreviousColumns,
            __cooldown_groups: [[u32; #groups]; LANES],
            #(__synced: [[u32; #synced]; LANES],)*
        }

        struct PreviousColumns { #(#previous: [#previous_types; LANES],)* }

        impl Columns<Blackboard> for __Columns {
            fn filled(blackboard: &Blackboard) -> Self {
                #[doc = " A loop for each variable in one function would take the optimizer quadratic time."]
                #[inline(never)]
                fn column<T: Copy>(value: T) -> [T; LANES] { [value; LANES] }

                Self {
                    #(#fields: column(blackboard.#fields),)*
                    __previous: PreviousColumns { #(#previous: column(blackboard.__previous.#previous),)* },
                    __cooldown_groups: column(blackboard.__cooldown_groups),
                    #(#sent: column(blackboard.#sent),)*
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn load(&self, lane: usize) -> Blackboard {
                Blackboard {
                    #(#fields: self.#fields[lane],)*
                    __previous: Previous { #(#previous: self.__previous.#previous[lane],)* },
                    __cooldown_groups: self.__cooldown_groups[lane],
                    #(#sent: self.#sent[lane],)*
                }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn store(&mut self, lane: usize, blackboard: &Blackboard) {
                #(self.#fields[lane] = blackboard.#fields;)*
                #(self.__previous.#previous[lane] = blackboard.__previous.#previous;)*
                self.__cooldown_groups[lane] = blackboard.__cooldown_groups;
                #(self.#sent[lane] = blackboard.#sent;)*
            }
        }
    }
}

/// How many words go to clients, if any do.
fn synced_words(plan: &Plan) -> Vec<usize> {
    Vec::from_iter(Some(sync::words(plan).len()).filter(|&words| words > 0))
}

fn previous<'a>(plan: &'a Plan) -> (Vec<&'a Ident>, Vec<TokenStream>) {
    plan.previous
        .iter()
        .map(|&index| (&plan.variables[index], values::ty(plan.model, plan.model.variables[index].ty)))
        .unzip()
}
