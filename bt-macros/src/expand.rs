//! Writing the `Behavior` impl. The rules are all in the runtime; this only spells the struct in its node types.

use bt_rules::LONGEST_CHAIN;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::parse_quote;
use syn::spanned::Spanned;

use crate::kind::{Kind, Threshold};
use crate::tree::Tree;

pub fn expand(tree: &Tree) -> TokenStream {
    let Tree { name, options, children, .. } = tree;
    let bt = options.runtime.as_ref().map_or_else(|| quote!(::bt_runtime), ToTokens::to_token_stream);
    let types: Vec<_> = children.iter().map(|child| child.ty.to_token_stream()).collect();
    let body = body(options.kind.as_ref().map(|(kind, _)| kind), &types, &bt);

    let mut generics = tree.generics.clone();
    let memory = if generics.params.is_empty() {
        quote!([u32; <#name as #bt::node::Node>::SHAPE.words()])
    } else {
        let bounds = &mut generics.make_where_clause().predicates;
        bounds.push(parse_quote!(Self: 'static));
        bounds.extend(types.iter().map(|ty| -> syn::WherePredicate { parse_quote!(#ty: #bt::node::Node) }));
        quote!(())
    };
    let (parameters, arguments, bounds) = generics.split_for_impl();

    let no_kind = options.kind.is_none().then(|| {
        quote!(
            const HAS_KIND: bool = false;
        )
    });
    let number = options.tree.iter();
    let checks = children.iter().zip(children.members()).map(|(child, member)| {
        let field = quote_spanned!(child.ty.span()=> this.#member);
        quote!(#bt::__private::is_node(#field);)
    });
    quote! {
        #[automatically_derived]
        impl #parameters #bt::node::Behavior for #name #arguments #bounds {
            type Body = #body;
            type Memory = #memory;
            #no_kind
            #(const TREE: ::core::option::Option<u32> = ::core::option::Option::Some(#number);)*
            fn check_fields(this: Self) {
                #(#checks)*
            }
        }
    }
}

fn body(kind: Option<&Kind>, children: &[TokenStream], bt: &TokenStream) -> TokenStream {
    let list = || {
        let singles: Vec<_> = children.iter().map(|child| quote!(#bt::__private::One<#child>)).collect();
        nest(&quote!(#bt::__private::Both), &singles, LONGEST_CHAIN)
    };
    let threshold = |threshold: &Option<Threshold>, default: usize| match threshold {
        Some(Threshold::Number(ty)) => quote!(#ty),
        Some(Threshold::Literal(number)) => quote!(#bt::Const<#number>),
        None => {
            let default = default as i32;
            quote!(#bt::Const<#default>)
        }
    };
    match kind {
        None => quote!(#(#children)*),
        Some(Kind::Sequence) => nest(&quote!(#bt::__private::Sequence), children, LONGEST_CHAIN),
        Some(Kind::Selector) => nest(&quote!(#bt::__private::Selector), children, LONGEST_CHAIN),
        // A `Forced` child has to be the first of its pair, so these are never halved.
        Some(Kind::ReactiveSequence) => nest(&quote!(#bt::__private::ReactiveSequence), children, usize::MAX),
        Some(Kind::ReactiveSelector) => nest(&quote!(#bt::__private::ReactiveSelector), children, usize::MAX),
        Some(Kind::Dynamic(condition)) => quote!(#bt::__private::Dynamic<#condition, #(#children),*>),
        Some(Kind::Parallel { success, failure }) => {
            let (success, failure, list) = (threshold(success, 1), threshold(failure, children.len()), list());
            quote!(#bt::__private::Parallel<#success, #failure, #list>)
        }
        Some(Kind::RandomSelector(weights)) => {
            let (weights, list) = (weights.as_ref().map_or_else(|| quote!(()), ToTokens::to_token_stream), list());
            quote!(#bt::__private::RandomSelector<#weights, #list>)
        }
        Some(Kind::RandomSequence) => with_argument(parse_quote!(#bt::__private::RandomSequence), &list()),
        Some(Kind::Patterns) => with_argument(parse_quote!(#bt::__private::Patterns), &list()),
        Some(Kind::Custom(path)) => with_argument(path.clone(), &list()),
    }
}

/// `pair<A, pair<B, C>>`.
fn nest(pair: &TokenStream, items: &[TokenStream], longest_chain: usize) -> TokenStream {
    if let [only] = items {
        return only.clone();
    }
    let (first, rest) = items.split_at(if items.len() > longest_chain { items.len() / 2 } else { 1 });
    let (first, rest) = (nest(pair, first, longest_chain), nest(pair, rest, longest_chain));
    quote!(#pair<#first, #rest>)
}

/// `Kind` becomes `Kind<last>`, and `Kind<3>` becomes `Kind<3, last>`.
fn with_argument(mut path: syn::Path, last: &TokenStream) -> TokenStream {
    let arguments = path.segments.last_mut().map(|segment| std::mem::take(&mut segment.arguments));
    let given = match arguments {
        Some(syn::PathArguments::AngleBracketed(given)) => given.args.into_iter().collect(),
        _ => Vec::new(),
    };
    quote!(#path<#(#given,)* #last>)
}
