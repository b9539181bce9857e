//! Scenarios: sheets that say what the game writes to a monster's blackboard, and when.

mod expect;
mod files;
mod header;
mod read;
mod subject;

use std::path::Path;

use bt_rules::model::Constant;
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::grid;

pub use self::expect::{Expectation, Miss};
pub use self::files::{Library, owner};
use super::kind::MonsterKind;

/// How long a fight goes on after its scenario's last row, unless the monster despawns.
const AFTERMATH_SECONDS: u32 = 10;

pub struct Scenario {
    /// Its file and tab.
    pub name: String,
    /// By tick.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub tick: u32,
    /// Variables and their new values.
    pub writes: Vec<(usize, Constant)>,
    pub expectations: Vec<Expectation>,
}

impl Scenario {
    /// Leaves the blackboard alone.
    pub fn none() -> Self {
        Self { name: "no scenario".into(), rows: Vec::new() }
    }

    /// The first tab of the file, if there is a file.
    pub fn first(kind: &MonsterKind, file: Option<&Path>) -> Result<Self, Diagnostics> {
        file.map_or(Ok(Self::none()), |file| Ok(Self::load(kind, file)?.swap_remove(0)))
    }

    /// One for each tab of the file, and never none.
    pub fn load(kind: &MonsterKind, file: &Path) -> Result<Vec<Self>, Diagnostics> {
        let (workbench, mut diagnostics) = (kind.workbench, Diagnostics::default());
        let likeness = |cell: &str| header::is_tick(cell).into();
        let grids = grid::read(file, &workbench.folder, workbench.settings.encoding, likeness, &mut diagnostics);
        if grids.is_empty() && !diagnostics.has_errors() {
            diagnostics.extend([header::missing().at(files::location(file, workbench))]);
        }
        let scenarios = grids.iter().filter_map(|grid| read::scenario(kind, grid, &mut diagnostics)).collect();
        if diagnostics.has_errors() { Err(diagnostics) } else { Ok(scenarios) }
    }

    /// The ticks that it takes to reach the last row.
    pub fn length(&self) -> u32 {
        self.rows.last().map_or(0, |row| row.tick + 1)
    }

    /// The ticks to play where `--ticks` doesn't say.
    pub fn ticks(&self, kind: &MonsterKind) -> u32 {
        self.length().saturating_add(AFTERMATH_SECONDS * kind.model.tick_rate)
    }
}
