//! Each row of `Actions` as a type that implements the runtime's `Action`.

use bt_rules::model::{Action, Effects, Formula, Model, Scope, Statement, Window};
use bt_sheets::ident;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::dependency::{Dependency, dependency};
use super::plan::{Plan, leaves_parameter, right_hand_sides};
use super::{conditions, doc, expr};

/// The `actions` module, whose impls stay outside it so that no name from the sheets can hide one of ours.
pub fn emit(plan: &Plan) -> TokenStream {
    let (names, docs) = (&plan.actions, plan.model.actions.iter().map(|action| doc::cell(&action.name, &action.at)));
    let impls = (0..names.len()).map(|index| implement(plan, index));
    quote! {
        #[doc = " The rows of `Actions`. In a tree of your own, use one as `Play<actions::Name>`."]
        pub mod actions { #(#docs pub struct #names;)* }
        #(#impls)*
    }
}

/// The number of the action's `on_tick`, if the vector path can apply it.
pub fn effect_number(model: &Model, index: usize) -> Option<Literal> {
    let action = &model.actions[index];
    let maps_blackboard = |statement: &Statement| match statement {
        Statement::Assign { variable, value, .. } => {
            let variable = &model.variables[*variable];
            variable.scope != Scope::Group && !variable.sync && dependency(model, value) != Dependency::Anything
        }
        Statement::Despawn | Statement::Reset(_) | Statement::ResetAll => false,
    };
    let applies = !action.code && action.on_tick.as_ref()?.value.iter().all(maps_blackboard);
    applies.then(|| Literal::usize_unsuffixed(index + 1))
}

/// A method whose body is a cell over stats.
pub fn stats_method(plan: &Plan, signature: TokenStream, formula: &Formula, wrap: bool) -> TokenStream {
    let (doc, value) = (doc::cell(&formula.text, &formula.at), expr::over_stats(plan, &formula.value));
    let body = if wrap { quote!(Some(#value)) } else { value };
    quote!(#doc #[inline] #signature { #body })
}

fn implement(plan: &Plan, index: usize) -> TokenStream {
    let (name, action) = (&plan.actions[index], &plan.model.actions[index]);
    let expressions =
        action.formulas().map(|formula| &formula.value).chain(action.effects().flat_map(right_hand_sides));
    let parameter = if action.code { leaves_parameter(true) } else { plan.leaves_parameter(expressions) };
    let on_tick = match effect_number(plan.model, index) {
        Some(number) => Some(quote!(Effect(#number))),
        None => (action.code || action.on_tick.is_some()).then(|| quote!(Opaque)),
    };
    let on_tick = on_tick.iter();
    let untested = action.until.is_some() && !action.tests_until_on_entry;
    let untested = untested.then(|| {
        quote!(
            const TESTS_UNTIL_ON_ENTRY: bool = false;
        )
    });
    let until = action.until.as_ref().map(|it| conditions::method(plan, quote!(UNTIL), quote!(until), it));
    let fail_when =
        action.fail_when.as_ref().map(|it| conditions::method(plan, quote!(FAIL_WHEN), quote!(fail_when), it));
    let (timing, effects) = (timing(plan, action), effects(plan, action));
    quote! {
        impl<#parameter> bt::Action<Game, L> for actions::#name {
            const ID: Action = Action::#name;
            #(const ON_TICK: OnTick = OnTick::#on_tick;)*
            #untested
            #timing
            #until
            #fail_when
            #effects
        }
    }
}

fn timing(plan: &Plan, action: &Action) -> TokenStream {
    let frames =
        action.frames.iter().map(|it| stats_method(plan, quote!(fn frames(stats: &Stats) -> Option<i32>), it, true));
    let minimum =
        action.min_frames.iter().map(|it| stats_method(plan, quote!(fn min_frames(stats: &Stats) -> i32), it, false));
    let mut items: TokenStream = frames.chain(minimum).collect();
    if !action.cancel_windows.is_empty() {
        let windows = action.cancel_windows.iter().copied().map(range);
        items.extend(quote! {
            #[inline]
            fn cancel_windows() -> &'static [::core::ops::RangeInclusive<u32>] { const { &[#(#windows),*] } }
        });
    }
    if let Some(speed) = &action.speed {
        let (doc, value) = (doc::cell(&speed.text, &speed.at), expr::emit(plan, &speed.value));
        items.extend(quote! {
            const HAS_SPEED: bool = true;
            #doc
            #[inline]
            fn speed(cx: &Context<'_, L>) -> f32 { #value }
        });
    }
    if !action.flags.is_empty() {
        let flags = action.flags.iter().map(|flag| {
            let bit = Literal::usize_unsuffixed(plan.model.flag_bit(flag.variable));
            let frames = range(flag.window);
            quote!((#bit, #frames))
        });
        items.extend(quote!(const FLAGS: &'static [(u32, ::core::ops::RangeInclusive<u32>)] = &[#(#flags),*];));
    }
    if !action.marks.is_empty() {
        let frames = action.marks.iter().map(|mark| Literal::u32_unsuffixed(mark.frame));
        let names = action.marks.iter().map(|mark| ident::camel(&plan.model.marks[mark.name]));
        items.extend(quote! {
            #[inline]
            fn marks() -> &'static [(u32, Mark)] { &[#((#frames, Mark::#names)),*] }
        });
    }
    items
}

fn range(window: Window) -> TokenStream {
    let [first, last] = [window.first, window.last.unwrap_or(u32::MAX)].map(Literal::u32_unsuffixed);
    quote!(#first..=#last)
}

fn effects(plan: &Plan, action: &Action) -> TokenStream {
    let method = |signature: TokenStream, effects: Option<&Effects>, call: Option<TokenStream>| {
        let doc = effects.map(|effects| doc::cell(&effects.text, &effects.at));
        let statements = effects.map(|effects| expr::effects(plan, effects));
        quote!(#doc #[inline] #signature { #statements #call })
    };
    let [start, tick, halt] = ident::action_methods(&action.name);
    let hooks = [
        (quote!(on_start), action.on_start.as_ref(), action.code.then(|| quote!(Leaves::#start(cx.leaves, cx);))),
        (quote!(on_halt), None, action.code.then(|| quote!(Leaves::#halt(cx.leaves, cx);))),
        (quote!(on_done), action.on_done.as_ref(), None),
        (quote!(on_cancel), action.on_cancel.as_ref(), None),
    ];
    let hooks = hooks.into_iter().filter(|(_, effects, call)| effects.is_some() || call.is_some());
    let mut items: TokenStream =
        hooks.map(|(name, effects, call)| method(quote!(fn #name(cx: &mut Context<'_, L>)), effects, call)).collect();
    if action.code || action.on_tick.is_some() {
        let answer =
            if action.code { quote!(Leaves::#tick(cx.leaves, cx, frame)) } else { quote!(bt::Status::Running) };
        let signature = quote!(fn on_tick(cx: &mut Context<'_, L>, frame: u32) -> bt::Status);
        items.extend(method(signature, action.on_tick.as_ref(), Some(answer)));
    }
    items
}
