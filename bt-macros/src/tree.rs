//! The struct under the derive, parsed.

use syn::{Data, DeriveInput, Fields, Generics, Ident};

use crate::attribute::Options;

pub struct Tree {
    pub name: Ident,
    pub generics: Generics,
    pub options: Options,
    pub children: Fields,
}

impl Tree {
    pub fn parse(input: DeriveInput) -> syn::Result<Self> {
        let not_a_struct = |span| Err(syn::Error::new(span, "a behavior is a struct whose fields are its children"));
        let children = match input.data {
            Data::Struct(data) => data.fields,
            Data::Enum(data) => return not_a_struct(data.enum_token.span),
            Data::Union(data) => return not_a_struct(data.union_token.span),
        };
        Ok(Self { name: input.ident, generics: input.generics, options: Options::parse(&input.attrs)?, children })
    }
}
