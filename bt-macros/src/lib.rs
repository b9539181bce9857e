//! `#[derive(Behavior)]`. Use it through `bt_runtime`, which re-exports it.

mod attribute;
mod check;
mod expand;
mod inlined;
mod kind;
mod tree;

use proc_macro::TokenStream;

/// Makes a struct of child nodes a statically dispatched behavior tree.
///
/// The fields are the children, in order: other derived structs, a sheet's trees, and the leaves and decorators of
/// `bt_runtime::nodes`. The struct only describes the tree, and no value of it is ever made.
///
/// ```text
/// #[derive(Behavior)]
/// #[behavior(reactive_selector)]
/// struct Wolf {
///     die: Forced<Death>,
///     howl: Cooldown<Const<300>, Play<Howl>>,
///     hunt: trees::Hunt,
/// }
/// ```
///
/// | `#[behavior(..)]` | The struct is |
/// |---|---|
/// | `sequence`, `selector` | that node |
/// | `reactive_sequence`, `reactive_selector` | that node; only these take a `Forced` child |
/// | `dynamic = C` | a `Dynamic` with the `Condition` `C`, and two fields: primary and alternative |
/// | `parallel`, `parallel(success = 2, failure = N)` | a `Parallel`; a threshold is an integer or a `Number` type |
/// | `random_selector`, `random_selector = W` | a `RandomSelector`, with equal odds or the `Weights` `W` |
/// | `random_sequence` | a `RandomSequence` |
/// | `kind = K` | your own node `K<C>`, where `C` is the `List` of the fields |
/// | none of these | a name for its one field |
///
/// A composite has up to 64 children. Add `crate = path` if `bt_runtime` has another name in your crate.
#[proc_macro_derive(Behavior, attributes(behavior))]
pub fn derive_behavior(input: TokenStream) -> TokenStream {
    derive(input).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn derive(input: TokenStream) -> syn::Result<proc_macro2::TokenStream> {
    let tree = tree::Tree::parse(syn::parse(input)?)?;
    check::check(&tree)?;
    Ok(expand::expand(&tree))
}

/// Inlines a function of the runtime's in a release build, where a small tree becomes one function so that its state
/// stays in registers. A debug build keeps the call, which compiles faster and can be stepped through.
///
/// With `unless = CONSTANT`, a release build keeps the call where that holds. This is how a large tree is split.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn inlined(arguments: TokenStream, function: TokenStream) -> TokenStream {
    inlined::expand(arguments.into(), function.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
