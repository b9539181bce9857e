//! Names for the generated items and files that have none in the sheets.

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
            name = format_ident!("{}{}", stem, *number);
        }
        name
    }
}

/// The names of the files of one folder, which must be distinct and allowed on every system.
#[derive(Default)]
pub struct FileNames {
    /// The last number that each stem was given, by the stem in capitals.
    numbers: HashMap<String, usize>,
}

impl FileNames {
    /// Cargo's folders are deep already, and some tools on Windows take only 260 characters of a path.
    const LONGEST: usize = 48;

    pub fn stem(&mut self, module: &Ident) -> String {
        let stem: String = ident::plain(module).chars().take(Self::LONGEST).collect();
        let capitals = stem.to_uppercase();
        let is_device =
            ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&capitals.trim_end_matches(char::is_numeric));
        // No identifier has a hyphen, so a numbered stem is never another's own.
        match *self.numbers.entry(capitals).and_modify(|number| *number += 1).or_insert(1) {
            1 if !is_device => stem,
            number => format!("{stem}-{number}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_names_suit_windows() {
        let (long, mut names) = ("x".repeat(48), FileNames::default());
        let modules = ["type", "aux", "com1", "combo", &format!("{long}a"), &format!("{long}b")];
        let stems = modules.map(|module| names.stem(&ident::snake(module)));
        assert_eq!(stems, ["type", "aux-1", "com1-1", "combo", &long, &format!("{long}-2")]);
    }
}
