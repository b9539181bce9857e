//! Where each table's class goes: in a namespace named after its workbook, as in UGS.

use std::collections::HashMap;

use bt_sheets::ident::csharp::{MAX_IDENTIFIER_CHARS, Scope};

/// Those that a workbook must not add to.
const RESERVED: [&str; 7] = ["Bt", "Engine", "System", "Unity", "UnityEditor", "UnityEngine", "UnityGoogleSheet"];

/// A class and a namespace beside it can't have one name, so they are named together.
pub struct Namespaces<'a> {
    /// By the parts of a workbook's name. The tables of no workbook are under `None`.
    spaces: HashMap<Option<Vec<&'a str>>, Namespace>,
    not_for_classes: Vec<&'a str>,
}

struct Namespace {
    path: Vec<String>,
    members: Scope,
}

impl<'a> Namespaces<'a> {
    pub fn new(not_for_classes: Vec<&'a str>) -> Self {
        let empty = |members| Namespace { path: Vec::new(), members };
        let global = (Some(Vec::new()), empty(Scope::reserving(RESERVED)));
        let bookless = (None, empty(Scope::reserving(not_for_classes.iter().copied())));
        Self { spaces: HashMap::from([global, bookless]), not_for_classes }
    }

    /// The identifiers of a table's namespace, which are none without a workbook, and of its class.
    pub fn class(&mut self, book: Option<&'a str>, table: &str) -> (Vec<String>, String) {
        let space = self.open(book.map(parts));
        (space.path.clone(), space.members.identifier(table))
    }

    fn open(&mut self, key: Option<Vec<&'a str>>) -> &mut Namespace {
        if let Some([outer @ .., name]) = key.as_deref().filter(|_| !self.spaces.contains_key(&key)) {
            let outer = self.open(Some(outer.to_vec()));
            let path = [outer.path.clone(), vec![outer.members.identifier(name)]].concat();
            let members = Scope::reserving(self.not_for_classes.iter().copied());
            self.spaces.insert(key.clone(), Namespace { path, members });
        }
        self.spaces.get_mut(&key).expect("it was there, or has been added")
    }
}

/// UGS pastes the name into C#, so `Game.Items` is a namespace in a namespace. `Items v1.2` is not.
fn parts(book: &str) -> Vec<&str> {
    let is_path = book.split('.').all(|part| part.starts_with(|c: char| c.is_alphabetic() || c == '_'));
    if is_path && book.chars().count() <= MAX_IDENTIFIER_CHARS { book.split('.').collect() } else { vec![book] }
}
