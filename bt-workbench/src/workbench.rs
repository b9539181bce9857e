//! What every command starts from: a game's model, its sheets folder and, in a game's binary, its compiled trees.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bt_live::recording::Take;
use bt_rules::model::Model;
use bt_sheets::diagnostic::{Diagnostics, suggest};
use bt_sheets::formula::Reader;
use bt_sheets::project::Project;
use bt_sheets::settings::Settings;
use bt_sheets::table::Tables;

use crate::failure::{Failure, say};
use crate::game::AnyGame;
use crate::recording::{RecordingFile, monster_key};

pub const NO_MONSTERS: &str = "these sheets are plain tables: monsters need a `Monsters` table with a `tree` column";

pub struct Workbench<'a> {
    /// Without it, the interpreter plays every fight.
    pub compiled: Option<&'a dyn AnyGame>,
    pub model: Arc<Model>,
    pub reader: Reader,
    pub folder: PathBuf,
    /// The one file in it, if the sheets are no more than that.
    pub file: Option<OsString>,
    pub settings: Settings,
    /// The cells that the model was made from, if they are still there.
    pub tables: Option<Arc<Tables>>,
    /// The recording to play, once it has been read.
    pub recording: OnceLock<Arc<RecordingFile>>,
    /// Whether the model is that of a recording, and has no sheets folder.
    pub is_recorded: bool,
    /// Whether the sheets have changed since they were compiled.
    is_stale: bool,
    monsters: HashMap<String, usize>,
}

impl Workbench<'static> {
    pub fn new(project: Project) -> Self {
        let model =
            project.model.unwrap_or_else(|| Model { tick_rate: project.settings.tick_rate, ..Model::default() });
        Self { tables: Some(project.tables.into()), ..Self::of_model(model.into(), project.folder, project.settings) }
    }

    /// Reads a sheets folder, or one file, and shows its warnings.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if !path.exists() {
            return Err(Failure::Usage(format!("there is no file or folder {}", path.display())));
        }
        let mut diagnostics = Diagnostics::default();
        let project = Project::load(path, &mut diagnostics);
        if diagnostics.has_errors() {
            return Err(diagnostics.into());
        } else if diagnostics.iter().next().is_some() {
            say(&diagnostics.to_string());
        }
        Ok(Self::of_path(path, project))
    }

    /// For a project that was loaded from `path`.
    pub fn of_path(path: &Path, project: Project) -> Self {
        Self { file: lone_file(path), ..Self::new(project) }
    }

    /// The sheets that a take was recorded with.
    pub fn of_take(take: &Take) -> Self {
        Self { is_recorded: true, ..Self::of_model(take.model.clone(), PathBuf::new(), Settings::default()) }
    }

    pub fn of_recording(recording: Arc<RecordingFile>, take: usize) -> Self {
        Self { recording: recording.clone().into(), ..Self::of_take(&recording.takes[take]) }
    }
}

impl<'a> Workbench<'a> {
    pub fn of_model(model: Arc<Model>, folder: PathBuf, settings: Settings) -> Self {
        let monsters = model.monsters.iter().enumerate().map(|(index, it)| (it.key.clone(), index)).collect();
        let reader = Reader::new(&model);
        Self {
            compiled: None,
            model,
            reader,
            folder,
            file: None,
            settings,
            tables: None,
            recording: OnceLock::new(),
            is_recorded: false,
            is_stale: false,
            monsters,
        }
    }

    pub fn of_compiled(game: &'a dyn AnyGame) -> Self {
        let model: Model = postcard::from_bytes(game.model()).expect("bt-codegen and bt-runtime are of one release");
        let sheets = sheets_of_binary(Path::new(game.sheets().unwrap_or("sheets")));
        // The build reports any fault in the sheets.
        let project = Project::load(&sheets, &mut Diagnostics::default());
        let is_same = project.model.as_ref().map_or(model.monsters.is_empty(), |now| {
            postcard::to_allocvec(now).is_ok_and(|bytes| bytes == game.model())
        });
        Self {
            compiled: Some(game),
            file: lone_file(&sheets),
            tables: is_same.then(|| project.tables.into()),
            // Code from `bt gen` doesn't know its sheets, so a `sheets` folder may be another game's.
            is_stale: !is_same && sheets.exists() && game.sheets().is_some(),
            ..Self::of_model(model.into(), project.folder, project.settings)
        }
    }

    /// The same sheets, played without their compiled trees.
    pub fn interpreted(&self) -> Workbench<'static> {
        let plain = Workbench::of_model(self.model.clone(), self.folder.clone(), self.settings.clone());
        let (file, tables, recording) = (self.file.clone(), self.tables.clone(), self.recording.clone());
        Workbench { file, tables, recording, is_recorded: self.is_recorded, ..plain }
    }

    /// What to tell the user of a binary that is older than its sheets.
    pub fn staleness(&self) -> Option<String> {
        let help = "build it again, or play the sheets as they are with `bt`";
        let folder = self.folder.display();
        self.is_stale.then(|| format!("the sheets in {folder} have changed since this binary was built\nhelp: {help}"))
    }

    /// Whether this monster should play a take. A recording's own sheets play only what was recorded with them.
    pub fn is_for(&self, monster: usize, take: &Take) -> bool {
        self.model.monsters[monster].key == monster_key(take)
            && (!self.is_recorded || Arc::ptr_eq(&self.model, &take.model))
    }

    pub fn find_monster(&self, key: &str) -> Option<usize> {
        self.monsters.get(key).copied()
    }

    /// The monster that an argument names.
    pub fn monster(&self, key: &str) -> Result<usize, Failure> {
        let unknown = || Failure::Usage(format!("there is no monster `{key}`\nhelp: {}", self.suggest_monster(key)));
        self.find_monster(key).ok_or_else(unknown)
    }

    pub fn suggest_monster(&self, key: &str) -> String {
        let keys = self.model.monsters.iter().map(|monster| monster.key.as_str());
        let otherwise = match keys.clone().next() {
            Some(first) => format!("use a key of the `Monsters` table, such as `{first}`"),
            None => NO_MONSTERS.to_owned(),
        };
        suggest(key, keys, &otherwise)
    }
}

fn lone_file(sheets: &Path) -> Option<OsString> {
    sheets.file_name().filter(|_| sheets.is_file()).map(Into::into)
}

/// A binary that was copied together with its sheets reads the copy.
fn sheets_of_binary(built_from: &Path) -> PathBuf {
    let beside = env::current_exe().ok().zip(built_from.file_name()).map(|(binary, name)| binary.with_file_name(name));
    beside.filter(|copy| copy.is_dir()).unwrap_or_else(|| built_from.to_owned())
}
