//! `#[inlined]`, which decides how much of a tree becomes one function in a release build.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Expr, FnArg, ItemFn, MetaNameValue, Pat};

pub fn expand(arguments: TokenStream, function: TokenStream) -> syn::Result<TokenStream> {
    let function = if arguments.is_empty() {
        function
    } else {
        with_call(&condition(syn::parse2(arguments)?)?, syn::parse2(function)?)
    };
    Ok(quote!(#[cfg_attr(not(debug_assertions), inline(always))] #function))
}

fn condition(argument: MetaNameValue) -> syn::Result<Expr> {
    if argument.path.is_ident("unless") {
        Ok(argument.value)
    } else {
        Err(Error::new_spanned(argument.path, "expected `unless`"))
    }
}

/// Where `condition` holds, the body runs in a closure that is never inlined. Only one of its two copies is compiled.
///
/// The closure takes the parameters instead of capturing them, which keeps them in registers and known not to alias.
fn with_call(condition: &Expr, function: ItemFn) -> TokenStream {
    let ItemFn { attrs, vis, sig, block, .. } = function;
    let parameters = sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(parameter) if matches!(*parameter.pat, Pat::Ident(_)) => Some(parameter),
        _ => None,
    });
    let (names, output) = (parameters.clone().map(|parameter| &parameter.pat), &sig.output);
    quote! {
        #(#attrs)*
        #vis #sig {
            #[cfg(not(debug_assertions))]
            if const { #condition } {
                return ::core::convert::identity(#[inline(never)] move |#(#parameters),*| #output #block)(#(#names),*);
            }
            #block
        }
    }
}
