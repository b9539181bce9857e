//! Reading `#[behavior(..)]`.

use syn::{Attribute, LitInt, Path};

use crate::kind::Kind;

#[derive(Default)]
pub struct Options {
    /// With the word that named it.
    pub kind: Option<(Kind, Path)>,
    pub runtime: Option<Path>,
    /// The number by which `reset` knows a sheet's tree. Only the generator writes it.
    pub tree: Option<LitInt>,
}

impl Options {
    pub fn parse(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
            attribute.parse_nested_meta(|meta| {
                if meta.path.is_ident("crate") {
                    options.runtime = Some(meta.value()?.parse()?);
                } else if meta.path.is_ident("tree") {
                    options.tree = Some(meta.value()?.parse()?);
                } else if options.kind.replace((Kind::parse(&meta)?, meta.path.clone())).is_some() {
                    return Err(syn::Error::new_spanned(
                        &meta.path,
                        "a struct is one node; nest another struct for this one",
                    ));
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

pub fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("behavior")
}
