//! Identifiers for the generated items that have no name in the sheets.

use std::collections::{HashMap, HashSet};

use bt_sheets::ident;
use proc_macro2::Ident;
use quote::format_ident;

/// The names of one module.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    /// The last number that each stem was given.
    numbers: HashMap<String, usize>,
}

impl Names {
    /// `("slam", "Sequence")` is `SlamSequence`, and the next time `SlamSequence2`. The suffix keeps it apart from
    /// what the module imports.
    pub fn item(&mut self, hint: &str, suffix: &str) -> Ident {
        self.unique(format_ident!("{}{suffix}", ident::camel(hint)))
    }

    pub fn ty(&mut self, hint: &str) -> Ident {
        self.unique(ident::camel(hint))
    }

    /// A field or module.
    pub fn member(&mut self, hint: &str) -> Ident {
        self.unique(ident::snake(hint))
    }

    fn unique(&mut self, stem: Ident) -> Ident {
        let number = self.numbers.entry(ident::plain(&stem)).or_insert(1);
        let mut name = stem.clone();
        while !self.taken.insert(ident::plain(&name)) {
            *number += 1;
            name = format_ident!("{stem}{number}");
        }
        name
    }
}
