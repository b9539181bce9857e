//! Where scenarios live: `scenarios/KEY.csv` and `scenarios/KEY.anything.csv`, in any sheet format.

use std::path::{Path, PathBuf};

use bt_sheets::diagnostic::{Diagnostics, Location, Problem};
use bt_sheets::grid;

use super::read::{Columns, location};
use super::script::Scenario;
use crate::kind::MonsterKind;
use crate::recording::EXTENSION;
use crate::workbench::Workbench;

/// The files of the scenarios folder.
#[derive(Default)]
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
        // The folder of a lone file in the current one is empty, and that can't be listed.
        let entries =
            workbench.folder.join(".").read_dir().into_iter().filter(|_| !workbench.is_recorded).flatten().flatten();
        for folder in entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(grid::SCENARIOS)) {
            for file in grid::files(&workbench.folder.join(folder.file_name())) {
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

    /// A monster's own files, or else those of its nearest base that has any.
    pub fn inherited(&self, kind: &MonsterKind) -> &[PathBuf] {
        let mut lineage = [kind.index].into_iter().chain(kind.bases());
        lineage.find(|&monster| !self.files[monster].is_empty()).map_or(&[], |monster| &self.files[monster])
    }

    /// The scenarios of its [`inherited`](Self::inherited) files, and the errors of those that can't be read.
    pub fn scenarios(&self, kind: &MonsterKind) -> (Vec<Scenario>, Diagnostics) {
        let columns = if self.files[kind.index].is_empty() { Columns::Inputs } else { Columns::All };
        let (mut scenarios, mut faults) = (Vec::new(), Diagnostics::default());
        for file in self.inherited(kind) {
            match Scenario::load(kind, file, columns) {
                Ok(tabs) => scenarios.extend(tabs),
                // What was recorded of a base is not a rank's to play.
                Err(_) if columns == Columns::Inputs && file.with_extension(EXTENSION).exists() => {}
                Err(errors) => faults.append(errors),
            }
        }
        (scenarios, faults)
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

/// The errors of every scenario, short of playing it.
pub fn check(workbench: &Workbench) -> Diagnostics {
    let library = Library::new(workbench);
    let mut faults = library.strays.clone();
    for monster in library.owners() {
        faults.append(library.scenarios(&MonsterKind::new(workbench, monster)).1);
    }
    faults
}
