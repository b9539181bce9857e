//! A sheets folder, taken through every stage before the emitters.

use std::path::{Path, PathBuf};

use bt_rules::model::Model;

use crate::client::{self, AnimatorStates};
use crate::diagnostic::Diagnostics;
use crate::settings::{self, Settings};
use crate::table::{CSharpEnums, Tables};
use crate::{check, folder, lower, table};

/// Everything that the sheets say. It is fit to emit only if loading it reported no error.
#[derive(Debug)]
pub struct Project {
    /// The sheets folder, or the folder of the one file.
    pub folder: PathBuf,
    /// What `bt.toml` says.
    pub settings: Settings,
    /// Every table and enum.
    pub tables: Tables,
    /// `None` for plain tables, and for sheets with errors.
    pub model: Option<Model>,
    /// What the controllers of `[animators]` say.
    pub animator_states: AnimatorStates,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

impl Project {
    /// Reads and checks a sheets folder, or one file with the `bt.toml` beside it.
    pub fn load(path: &Path, diagnostics: &mut Diagnostics) -> Self {
        let folder = if path.is_file() { path.parent().unwrap_or(path) } else { path }.to_owned();
        let settings_file = settings::find(&folder);
        let settings = settings_file.as_ref().map(|file| Settings::read(file, diagnostics)).unwrap_or_default();

        let mut inputs = Vec::new();
        let grids = folder::grids(path, &folder, &settings, &mut inputs, diagnostics);
        inputs.extend(settings_file);

        let csharp = CSharpEnums::load(&folder, &settings, &mut inputs, diagnostics);
        let mut tables = table::read(grids, &settings, &csharp, diagnostics);
        lower::settle_first_rows(&mut tables, &settings, &folder, diagnostics);
        table::link(&mut tables, diagnostics);
        let draft = lower::draft(&tables, &settings, &folder, &mut inputs, diagnostics);
        let model = draft.and_then(|draft| check::model(draft, diagnostics));
        let check = |model| client::check(model, &tables, &settings, &folder, &mut inputs, diagnostics);
        let animator_states = model.as_ref().map(check).unwrap_or_default();
        Self { folder, settings, tables, model, animator_states, inputs }
    }
}
