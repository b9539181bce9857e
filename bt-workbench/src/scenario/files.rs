//! Where scenarios live: `scenarios/KEY.csv` and `scenarios/KEY.anything.csv`, in any sheet format.

use std::path::{Path, PathBuf};

use bt_sheets::diagnostic::{Diagnostics, Location, Problem};
use bt_sheets::grid;

use crate::workbench::Workbench;

/// The files of the scenarios folder.
pub struct Library {
    /// For each monster, with its main scenario first.
    pub files: Vec<Vec<PathBuf>>,
    /// An error for each file that belongs to no monster, or can't be reached.
    pub strays: Diagnostics,
}

impl Library {
    pub fn new(workbench: &Workbench) -> Self {
        let mut library =
            Self { files: vec![Vec::new(); workbench.model.monsters.len()], strays: Diagnostics::default() };
        let entries = workbench.folder.read_dir().into_iter().flatten().flatten();
        for folder in entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(grid::SCENARIOS)) {
            for file in grid::files(&folder.path()) {
                match file {
                    Ok(file) => library.add(file, workbench),
                    Err(error) => {
                        let problem = Problem::new(error.to_string(), "check that it may be read");
                        library.strays.extend([problem.at(Location::file(grid::SCENARIOS))]);
                    }
                }
            }
        }
        library.files.iter_mut().for_each(|files| files.sort_by_cached_key(|file| grid::stem(file)));
        library
    }

    /// The monsters that have a scenario.
    pub fn owners(&self) -> impl Iterator<Item = usize> {
        (0..self.files.len()).filter(|&monster| !self.files[monster].is_empty())
    }

    fn add(&mut self, file: PathBuf, workbench: &Workbench) {
        let Some(monster) = owner(&file, workbench) else {
            let stem = grid::stem(&file);
            let key = stem.split('.').next().unwrap_or_default();
            let message = format!("a scenario is named after its monster, and there is no monster `{key}`");
            return self
                .strays
                .extend([Problem::new(message, workbench.suggest_monster(key)).at(location(&file, workbench))]);
        };
        self.files[monster].push(file);
    }
}

/// The monster whose key the file's name starts with. A key may have dots of its own.
pub fn owner(file: &Path, workbench: &Workbench) -> Option<usize> {
    let stem = grid::stem(file);
    // Google Sheets calls a download `Book - Tab.csv`.
    let names = [&*stem, stem.rsplit(" - ").next().unwrap_or_default()];
    names.into_iter().find_map(|name| {
        let mut ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]).rev();
        ends.find_map(|end| workbench.find_monster(&name[..end]))
    })
}

pub fn location(file: &Path, workbench: &Workbench) -> Location {
    Location::file(&file.strip_prefix(&workbench.folder).unwrap_or(file).to_string_lossy())
}
