//! `Leaves`: the trait through which the game implements its `code` rows.

use bt_sheets::ident;
use proc_macro2::TokenStream;
use quote::quote;

use super::doc;
use super::plan::Plan;

pub fn emit(plan: &Plan) -> TokenStream {
    let conditions = plan.model.conditions.iter().filter(|condition| condition.when.is_none()).map(|condition| {
        let (method, doc) = (ident::condition_method(&condition.name), doc::cell(&condition.name, &condition.at));
        quote!(#doc fn #method(&self, cx: &Context<'_, Self>) -> bool;)
    });
    let actions = plan.model.actions.iter().filter(|action| action.code).map(|action| {
        let ([start, tick, halt], doc) = (ident::action_methods(&action.name), doc::cell(&action.name, &action.at));
        quote! {
            #doc
            #[doc = " has started."]
            fn #start(&self, cx: &mut Context<'_, Self>) {}

            #doc
            #[doc = " plays a frame. `Success` or `Failure` ends it, but counts only from `min_frames` on."]
            fn #tick(&self, cx: &mut Context<'_, Self>, frame: u32) -> bt::Status;

            #doc
            #[doc = " is being ended by something other than its own answer."]
            fn #halt(&self, cx: &mut Context<'_, Self>) {}
        }
    });
    quote! {
        #[doc = " The rows with `code` TRUE. Implement it on whatever they need to see, and pass that to `tick`."]
        #[diagnostic::on_unimplemented(
            message = "the sheets have rows with `code` TRUE, and `{Self}` doesn't implement them",
            note = "in Rust: implement `Leaves` for a type of the game, and pass that here",
            note = "or in the sheets: empty those `code` cells, and fill in `frames` or `when` instead"
        )]
        pub trait Leaves: Sized {
            #(#conditions)*
            #(#actions)*
        }
    }
}
