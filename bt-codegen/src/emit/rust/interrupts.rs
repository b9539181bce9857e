//! What the runtime needs to end actions outside a tick, where it has neither their tree nor the game's leaves.

use bt_rules::model::{Action, Body, Model, NodeKind, Scope};
use bt_sheets::ident;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::plan::Plan;

/// Room for the ends of one agent's actions, in a game where it can play several at once.
const MOST_AT_ONCE: usize = 8;

/// The items of `Roster`.
pub fn roster_items(plan: &Plan) -> TokenStream {
    let (model, names) = (plan.model, &plan.actions);
    let those = |wanted: fn(&Model, &Action) -> bool| {
        model.actions.iter().zip(names).filter(move |(action, _)| wanted(model, action)).map(|(_, name)| name)
    };
    let (releasing, in_rust) = (those(releases), those(|_, action| action.code));
    let room = Literal::usize_unsuffixed(if plays_several(model) { MOST_AT_ONCE } else { 1 });
    quote! {
        type Ended = [Option<Ended<Action>>; #room];
        type NoLeaves = __NoLeaves;
        const ACTION_TYPES: &[::core::any::TypeId] = &[#(::core::any::TypeId::of::<actions::#names>()),*];
        const RELEASING_ACTIONS: &[::core::any::TypeId] = &[#(::core::any::TypeId::of::<actions::#releasing>()),*];

        fn is_code(action: Action) -> bool {
            match action { #(Action::#in_rust => true,)* _ => false }
        }

        #[inline]
        fn end_action(action: Action, frame: u32, speed: Speed, cx: &mut Context<'_, __NoLeaves>) -> bool {
            match action { #(Action::#names => end::<Self, actions::#names>(frame, speed, cx),)* }
        }
    }
}

/// The type that stands in for the leaves.
pub fn no_leaves(model: &Model) -> TokenStream {
    let conditions = model.conditions.iter().filter(|it| it.when.is_none()).map(|it| ident::condition_method(&it.name));
    let ticks = model.actions.iter().filter(|it| it.code).map(|it| ident::action_methods(&it.name)[1].clone());
    quote! {
        #[doc(hidden)]
        #[derive(Default)]
        pub struct __NoLeaves;

        impl Leaves for __NoLeaves {
            #(fn #conditions(&self, _: &Context<'_, Self>) -> bool { false })*
            #(fn #ticks(&self, _: &mut Context<'_, Self>, _: u32) -> bt::Status { bt::Status::Running })*
        }
    }
}

fn releases(model: &Model, action: &Action) -> bool {
    action.on_cancel.iter().flat_map(|it| it.targets()).any(|variable| model.variables[variable].scope == Scope::Group)
}

fn plays_several(model: &Model) -> bool {
    model.trees.iter().any(|tree| {
        matches!(tree.body, Body::Rust(_)) || tree.nodes().any(|node| matches!(node.kind, NodeKind::Parallel { .. }))
    })
}
