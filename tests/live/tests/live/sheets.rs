//! A sheets folder in memory, to edit and make patches of.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use bt_codegen::{Diagnostics, Project};
use bt_rules::model::Model;

/// The text of each file, by its name.
#[derive(Clone)]
pub struct Sheets(pub BTreeMap<String, String>);

impl Sheets {
    pub fn of(game: &str) -> Self {
        let files = fs::read_dir(Path::new("sheets").join(game)).unwrap().map(Result::unwrap);
        Self(files.map(|it| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap())).collect())
    }

    /// Replaces a text that is there exactly once.
    pub fn with(mut self, old: &str, new: &str) -> Self {
        assert_eq!(self.0.values().map(|text| text.matches(old).count()).sum::<usize>(), 1, "{old}");
        self.0.values_mut().for_each(|text| *text = text.replace(old, new));
        self
    }

    pub fn patch(&self) -> Vec<u8> {
        self.try_patch().unwrap_or_else(|errors| panic!("{errors}"))
    }

    pub fn try_patch(&self) -> Result<Vec<u8>, String> {
        let (folder, mut diagnostics) = (tempfile::tempdir().unwrap(), Diagnostics::default());
        self.0.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let project = Project::load(folder.path(), &mut diagnostics);
        if diagnostics.has_errors() { Err(diagnostics.to_string()) } else { Ok(bt_codegen::patch(&project)) }
    }
}

pub fn model(patch: &[u8]) -> Arc<Model> {
    bt_live::patch::Patch::read(patch).unwrap().model.into()
}
