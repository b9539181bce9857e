//! The types and constants of expressions as Rust.

use bt_rules::model::{Constant, Model, Type};
use bt_sheets::ident;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn ty(model: &Model, ty: Type) -> TokenStream {
    match ty {
        Type::Int => quote!(i32),
        Type::Float => quote!(f32),
        Type::Bool => quote!(bool),
        Type::Id => quote!(u64),
        Type::Enum(index) => {
            let name = ident::camel(&model.enums[index].name);
            quote!(enums::#name)
        }
    }
}

pub fn constant(model: &Model, constant: Constant) -> TokenStream {
    let literal = match constant {
        Constant::Int(value) => Literal::i32_unsuffixed(value),
        // Without the suffix, arithmetic on literals alone would be done in `f64`.
        Constant::Float(value) => Literal::f32_suffixed(value),
        Constant::Id(value) => Literal::u64_unsuffixed(value),
        Constant::Bool(value) => return quote!(#value),
        Constant::Member(index, member) => {
            let (ty, member) = (ty(model, Type::Enum(index)), ident::camel(&model.enums[index].members[member].name));
            return quote!(#ty::#member);
        }
    };
    quote!(#literal)
}

/// Wraps a value of this type as the runtime's `Value`.
pub fn wrap(model: &Model, ty: Type, value: TokenStream) -> TokenStream {
    match ty {
        Type::Int => quote!(Value::Int(#value)),
        Type::Float => quote!(Value::Float(#value)),
        Type::Bool => quote!(Value::Bool(#value)),
        Type::Id => quote!(Value::Id(#value)),
        Type::Enum(_) => {
            let ty = self::ty(model, ty);
            quote!(Value::member(#ty::ALL, #value))
        }
    }
}
