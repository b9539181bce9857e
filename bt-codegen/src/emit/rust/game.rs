//! `Game`, which ties the generated types together for the runtime.

use bt_rules::model::{Scope, Type};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::dependency::{Dependency, dependency};
use super::plan::Plan;
use super::variables::in_scope;
use super::{doc, expr, interrupts, packs, roots, sync, variables};
use crate::emit::client::Hashes;

pub fn emit(plan: &Plan, client: Hashes) -> TokenStream {
    let (client_hash, client_shape) = (client.numbers, client.shape.into_iter());
    let (settle, timers, groups) = (settle(plan), timers(plan), packs::game_items(plan));
    let (by_number, brains, packs) = (variables::emit(plan), roots::roster_items(plan), packs::roster_items(plan));
    let mut cells = plan.model.variables.iter().filter_map(|variable| variable.each_tick.as_ref());
    let each_tick_draws = cells.any(|cell| dependency(plan.model, &cell.value) == Dependency::Anything);
    let (uses_rust, settle_if) = (plan.model.uses_rust(), settle_if(plan));
    let (each_tick, flags, sync) = (each_tick(plan), flags(plan), sync::emit(plan));
    let derived = [Scope::Flag, Scope::PackSize].into_iter().flat_map(|scope| in_scope(plan, scope));
    let derived = derived.map(|(_, field)| quote!(#field)).chain(sync.as_ref().map(|_| quote!(__synced)));
    let (interrupts, no_leaves) = (interrupts::roster_items(plan), interrupts::no_leaves(plan.model));
    let tick_rate = plan.model.tick_rate;
    quote! {
        #[doc = " The game that the sheets describe, as in `World<Game>`."]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Game;

        #[doc = " One agent in the middle of a tick, with the game's leaves `L`."]
        pub type Context<'a, L = ()> = bt::Context<'a, Game, L>;

        impl bt::Game for Game {
            type Blackboard = Blackboard;
            type Stats = Stats;
            type Action = Action;
            type Mark = Mark;
            #each_tick
            #flags
            #sync
            #settle
            #timers
            #groups
        }

        impl bt::Roster for Game {
            type Monster = Monster;
            type Columns = __Columns;
            const TICK_RATE: u32 = #tick_rate;
            const CLIENT_HASH: u64 = #client_hash;
            #(const CLIENT_SHAPE: Option<u64> = Some(#client_shape);)*
            const USES_RUST: bool = #uses_rust;
            const EACH_TICK_DRAWS: bool = #each_tick_draws;
            const SHEETS: Option<&'static str> = option_env!("BT_SHEETS");

            fn model() -> &'static [u8] { include_bytes!("model.bin") }

            #[inline]
            fn stats(monster: Monster) -> &'static Stats { &STATS[monster as usize] }

            fn blackboard(stats: &Stats) -> Blackboard { Blackboard::new(stats) }

            #settle_if

            #[inline(always)]
            fn copy_internal_variables(from: &Blackboard, to: &mut Blackboard) {
                to.__previous = from.__previous;
                to.__cooldown_groups = from.__cooldown_groups;
                #(to.#derived = from.#derived;)*
            }

            #packs
            #by_number
            #brains
            #interrupts
        }

        #no_leaves
    }
}

fn each_tick(plan: &Plan) -> Option<TokenStream> {
    let cells = plan.model.variables.iter().zip(&plan.variables);
    let cells: Vec<_> = cells.filter_map(|(variable, field)| Some((field, variable.each_tick.as_ref()?))).collect();
    let docs = cells.iter().map(|(_, cell)| doc::cell(&cell.text, &cell.at));
    let (fields, values) =
        (cells.iter().map(|(field, _)| field), cells.iter().map(|(_, cell)| expr::emit(plan, &cell.value)));
    (!cells.is_empty()).then(|| {
        quote! {
            const HAS_EACH_TICK: bool = true;

            #(#docs)*
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn each_tick<L>(cx: &mut Context<'_, L>) { #(cx.blackboard.#fields = #values;)* }
        }
    })
}

fn flags(plan: &Plan) -> Option<TokenStream> {
    let fields: Vec<_> = in_scope(plan, Scope::Flag).into_iter().map(|(_, field)| field).collect();
    let bits = (0..fields.len()).map(Literal::usize_unsuffixed);
    (!fields.is_empty()).then(|| {
        quote! {
            const HAS_FLAGS: bool = true;

            #[inline]
            fn set_flags(blackboard: &mut Blackboard, flags: u64) { #(blackboard.#fields = flags >> #bits & 1 == 1;)* }
        }
    })
}

fn settle(plan: &Plan) -> TokenStream {
    let previous = plan.previous.iter().map(|&index| &plan.variables[index]);
    let signals = in_scope(plan, Scope::Signal).into_iter().map(|(index, field)| {
        let default = expr::over_stats(plan, &plan.model.variables[index].default);
        quote!(blackboard.#field = #default;)
    });
    quote! {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn settle(blackboard: &mut Blackboard, stats: &Stats) {
            #(blackboard.__previous.#previous = blackboard.#previous;)*
            #(#signals)*
        }
    }
}

fn settle_if(plan: &Plan) -> TokenStream {
    let previous = plan.previous.iter().map(|&index| (index, Some(quote!(__previous.))));
    let signals = in_scope(plan, Scope::Signal).into_iter().map(|(index, _)| (index, None));
    let picks = previous.chain(signals).map(|(index, owner)| {
        let field = &plan.variables[index];
        let pick = match plan.model.variables[index].ty {
            Type::Int => quote!(pick_int),
            Type::Float => quote!(pick_float),
            Type::Bool | Type::Enum(_) | Type::Id => quote!(pick),
        };
        quote!(blackboard.#owner #field = picker.#pick(1, settled.#owner #field, blackboard.#owner #field);)
    });
    quote! {
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn settle_if(picker: EffectPicker, blackboard: &mut Blackboard, stats: &Stats) {
            let mut settled = *blackboard;
            <Self as bt::Game>::settle(&mut settled, stats);
            #(#picks)*
        }
    }
}

fn timers(plan: &Plan) -> TokenStream {
    let delays = plan.first_delays.iter().enumerate().map(|(index, delay)| {
        let (index, ticks) = (Literal::usize_unsuffixed(index), expr::emit(plan, &delay.value));
        quote!(#index => #ticks,)
    });
    let docs = plan.first_delays.iter().map(|delay| doc::cell(&delay.text, &delay.at));
    quote! {
        #[inline]
        fn group_timers(blackboard: &Blackboard) -> &[u32] { &blackboard.__cooldown_groups }

        #[inline]
        fn group_timers_mut(blackboard: &mut Blackboard) -> &mut [u32] { &mut blackboard.__cooldown_groups }

        #(#docs)*
        fn first_delay<L>(index: u32, cx: &Context<'_, L>) -> i32 {
            match index { #(#delays)* _ => 0 }
        }
    }
}
