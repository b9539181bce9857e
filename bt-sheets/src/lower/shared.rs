//! What the rows of actions and patterns gather between them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::Location;
use crate::formula::Names;

/// What every row may read or add to.
pub(super) struct Shared<'a> {
    pub names: &'a Names,
    pub folder: &'a Path,
    pub marks: NameList,
    pub cooldown_groups: NameList,
    pub clips: Vec<PathBuf>,
}

impl<'a> Shared<'a> {
    pub fn new(names: &'a Names, folder: &'a Path) -> Self {
        Self { names, folder, marks: NameList::default(), cooldown_groups: NameList::default(), clips: Vec::new() }
    }
}

/// Names that are declared by being used, in order of first use.
#[derive(Default)]
pub(super) struct NameList {
    pub names: Vec<String>,
    pub cells: Vec<Location>,
    indices: HashMap<String, usize>,
}

impl NameList {
    pub fn index(&mut self, name: &str, at: &Location) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.cells.push(at.clone());
            self.names.len() - 1
        })
    }
}
