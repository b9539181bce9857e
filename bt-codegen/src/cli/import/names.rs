//! Names that sheets accept, for IDs that may be any text.

use std::collections::{HashMap, HashSet};

use crate::ident;

/// Words that mean something else in an expression.
const RESERVED: &str = "abs and chance despawn false floor if max min mod not or prev random reset round true";

#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    /// How many names have been tried for each spelling.
    tried: HashMap<String, u32>,
}

impl Names {
    /// A name like `id` that becomes the same Rust identifier as no earlier one.
    pub fn fresh(&mut self, id: &str) -> String {
        let base = spell(id);
        let tried = self.tried.entry(base.clone()).or_default();
        loop {
            *tried += 1;
            let name = if *tried == 1 { base.clone() } else { format!("{base}{tried}") };
            let key = ident::camel(&name).to_string().to_lowercase();
            if !RESERVED.split(' ').any(|word| word == key) && self.taken.insert(key) {
                return name;
            }
        }
    }
}

pub fn spell(id: &str) -> String {
    let words: Vec<_> = id.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    if name.starts_with(unicode_ident::is_xid_start) { name } else { format!("Node{name}") }
}
