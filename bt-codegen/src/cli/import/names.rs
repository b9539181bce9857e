//! Names that sheets accept, for IDs that may be any text.

use std::collections::{HashMap, HashSet};

use bt_sheets::table::{Role, Tables, Value};
use bt_sheets::{formula, ident};

#[derive(Clone, Default)]
pub struct Names {
    taken: HashSet<String>,
    /// How many names have been tried for each spelling.
    tried: HashMap<String, u32>,
    /// The names that each table of the sheets folder already defines.
    defined: Vec<(Role, HashSet<String>)>,
}

impl Names {
    /// Keeps clear of the names that these tables define.
    pub fn beside(tables: &Tables) -> Self {
        let mut names = Self::default();
        for (role, table) in tables.tables.iter().filter_map(|table| Some((table.role?, table))) {
            let defined: HashSet<_> = if role == Role::Monsters {
                table.columns.iter().map(|stat| stat.name.clone()).collect()
            } else {
                let column = table.column("tree").unwrap_or(0);
                let text = |value: &Value| if let Value::Text(name) = value { Some(name.clone()) } else { None };
                table.rows.iter().filter_map(|row| text(&row.values[column])).collect()
            };
            names.taken.extend(defined.iter().map(|name| identifier(name)));
            names.defined.push((role, defined));
        }
        names
    }

    pub fn is_defined(&self, table: Role, name: &str) -> bool {
        self.defined.iter().any(|(role, names)| *role == table && names.contains(name))
    }

    /// A name like `id` that becomes the same Rust identifier as no earlier one.
    pub fn fresh(&mut self, id: &str) -> String {
        let base = spell(id);
        let tried = self.tried.entry(base.clone()).or_default();
        loop {
            *tried += 1;
            let name = if *tried == 1 { base.clone() } else { format!("{base}{tried}") };
            if formula::is_name(&name) && self.taken.insert(identifier(&name)) {
                return name;
            }
        }
    }
}

fn identifier(name: &str) -> String {
    ident::camel(name).to_string().to_lowercase()
}

pub fn spell(id: &str) -> String {
    let words: Vec<_> = id.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    if name.starts_with(unicode_ident::is_xid_start) { name } else { format!("Node{name}") }
}
