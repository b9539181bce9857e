//! From a file to its scenarios, and from their cells to rows.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use bt_live::recording::Take;
use bt_sheets::diagnostic::{Diagnostic, Diagnostics, Location, Problem};
use bt_sheets::grid::{self, Cell, Grid};

use super::claim::Expectation;
use super::header::{self, Column};
use super::recorded::Recorded;
use super::row::Row;
use super::script::Scenario;
use super::trigger::Trigger;
use super::value::{self, Write};
use crate::failure::only;
use crate::kind::MonsterKind;
use crate::recording::{RecordingFile, is_recording};
use crate::workbench::Workbench;

/// The columns to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    All,
    /// All but `expect`, which is about the monster and the sheets that the scenario was written for.
    Inputs,
}

impl Scenario {
    /// One for each tab of the file, and never none.
    pub fn load(kind: &MonsterKind, file: &Path, columns: Columns) -> Result<Vec<Self>, Diagnostics> {
        let (workbench, mut faults) = (kind.workbench, Diagnostics::default());
        if is_recording(file) {
            let problem = Problem::new("a recording expects nothing", "`bt scenario` makes a scenario of it");
            return Err(only(problem.at(location(file, workbench))));
        }
        let likeness = |cell: &str| header::is_tick(cell).into();
        let grids = grid::read(file, &workbench.folder, workbench.settings.encoding, likeness, &mut faults);
        if grids.is_empty() && !faults.has_errors() {
            faults.push(header::missing().at(location(file, workbench)));
        }
        let scenarios =
            grids.into_iter().filter_map(|grid| read(kind, (file, grid.into()), columns, &mut faults)).collect();
        if faults.has_errors() { Err(faults) } else { Ok(scenarios) }
    }

    pub fn of_take(kind: &MonsterKind, recording: &RecordingFile, take: usize) -> Result<Self, Diagnostics> {
        Self::replaying(kind, recording.name(take), &recording.takes[take])
    }

    fn replaying(kind: &MonsterKind, name: String, take: &Arc<Take>) -> Result<Self, Diagnostics> {
        let at = Location::file(&name);
        let recorded = Recorded::whole(kind, take).map_err(|problem| only(problem.at(at.clone())))?;
        Ok(Self { name, rows: recorded.rows(kind, &at), recorded: Some(recorded), ..Self::default() })
    }

    /// The same inputs for a monster of other sheets.
    pub fn for_other(&self, kind: &MonsterKind) -> Result<Self, Diagnostics> {
        if let Some(take) = self.recorded.as_ref().and_then(|it| it.original.as_ref()) {
            return Self::replaying(kind, self.name.clone(), take);
        }
        let Some((file, grid)) = &self.sheet else { return Ok(Self::none()) };
        let mut faults = Diagnostics::default();
        read(kind, (file, grid.clone()), Columns::Inputs, &mut faults).filter(|_| !faults.has_errors()).ok_or(faults)
    }
}

pub(super) fn location(file: &Path, workbench: &Workbench) -> Location {
    Location::file(&file.strip_prefix(&workbench.folder).unwrap_or(file).to_string_lossy())
}

fn read(
    kind: &MonsterKind,
    (file, grid): (&Path, Arc<Grid>),
    wanted: Columns,
    diagnostics: &mut Diagnostics,
) -> Option<Scenario> {
    let mut lines = grid.rows().skip_while(|cells| !cells.iter().any(|cell| header::is_tick(&cell.text)));
    let Some(headings) = lines.next() else {
        diagnostics.push(header::missing().at(grid.location(grid.cells.first()?)));
        return None;
    };
    let sheet = Sheet { kind, grid: &grid, wanted, columns: header::columns(kind.model, &grid, headings, diagnostics) };
    let recorded = sheet.recording(lines.clone().flatten(), file).unwrap_or_else(|fault| {
        diagnostics.push(*fault);
        None
    });
    let mut rows = Vec::new();
    for cells in lines {
        let mut faults = Diagnostics::default();
        let (row, readable) = sheet.row(cells, &mut faults);
        let is_under_header = cells[0].row == headings[0].row + 1;
        // Descriptions are words, so a row that has a number is a mistake.
        let has_number = cells.iter().any(|cell| cell.to_float().is_ok());
        if is_under_header && !readable && !has_number && kind.workbench.settings.description_row != Some(false) {
            continue;
        }
        diagnostics.append(faults);
        rows.extend(row);
    }
    let parts = sheet.columns.values().filter_map(|it| if let Column::Rust(part) = *it { Some(part) } else { None });
    Some(Scenario {
        name: grid.at.to_string(),
        rows,
        columns: parts.collect(),
        recorded,
        sheet: Some((file.into(), grid.clone())),
    })
}

struct Sheet<'a> {
    kind: &'a MonsterKind<'a>,
    grid: &'a Grid,
    wanted: Columns,
    columns: HashMap<u32, Column>,
}

impl Sheet<'_> {
    /// What the one filled cell under `recording` names.
    fn recording<'c>(
        &self,
        cells: impl Iterator<Item = &'c Cell>,
        file: &Path,
    ) -> Result<Option<Recorded>, Box<Diagnostic>> {
        let mut named = cells.filter(|it| !it.is_blank() && self.columns.get(&it.column) == Some(&Column::Recording));
        let Some(cell) = named.next() else { return Ok(None) };
        let fault = |cell: &Cell, problem: Problem| problem.at(self.grid.location(cell)).quote(&cell.text).into();
        if let Some(second) = named.next() {
            return Err(fault(
                second,
                Problem::new("a scenario starts from one recording", "keep one cell of this column"),
            ));
        } else if self.columns.values().any(|column| matches!(column, Column::Rust(_))) {
            let help = "remove this cell, or the columns that stand in for Rust";
            return Err(fault(cell, Problem::new("the recording already has the answers of Rust", help)));
        }
        let name = cell.text.trim().trim_start_matches('\'');
        Recorded::named(self.kind, name, file.parent().unwrap_or(file))
            .map(Some)
            .map_err(|problem| fault(cell, problem))
    }

    /// The row if it has a tick, and whether any of its cells could be read.
    fn row(&self, cells: &[Cell], faults: &mut Diagnostics) -> (Option<Row>, bool) {
        let column = |cell: &Cell| self.columns.get(&cell.column).copied();
        let cells: Vec<_> = cells.iter().filter(|it| !it.is_blank() && column(it) != Some(Column::Skipped)).collect();
        let tick_cell = cells.iter().find(|cell| column(cell) == Some(Column::Tick));
        if tick_cell.or(cells.first()).is_none_or(|cell| cell.is_comment()) {
            return (None, false);
        }
        if tick_cell.is_none() {
            let problem = Problem::new("this row has no `tick`", "write the tick before which it applies, from 0");
            faults.push(problem.at(self.grid.location(cells[0])).quote(&cells[0].text));
        }
        let (mut trigger, mut writes, mut answers, mut expectations) = (None, Vec::new(), Vec::new(), Vec::new());
        for cell in cells {
            let (kind, at) = (self.kind, self.grid.location(cell));
            let read = match column(cell) {
                Some(Column::Tick) => {
                    Trigger::read(kind, cell, &at, faults).map(|it| trigger = it.zip(Some(at.clone())))
                }
                Some(Column::Variable(it)) => Write::read(kind, it, (cell, &at), faults).map(|it| writes.extend(it)),
                Some(Column::Rust(part)) => value::answer(part, cell).map(|answer| answers.push((part, answer))),
                Some(Column::Expect) if self.wanted == Columns::All => {
                    cell.intact().map(|text| expectations = Expectation::read(kind, text, &at, faults))
                }
                Some(Column::Expect | Column::Recording | Column::Skipped) => Ok(()),
                None => Err(Problem::new("this column has no heading", "name its variable, or head it `#note`")),
            };
            faults.extend(read.err().map(|problem| problem.at(at).quote(&cell.text)));
        }
        let readable = trigger.is_some() || !writes.is_empty() || !answers.is_empty() || !expectations.is_empty();
        (trigger.map(|(trigger, at)| Row { trigger, at, writes, answers, expectations }), readable)
    }
}
