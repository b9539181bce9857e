//! From a file to its scenarios, and from their cells to rows.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use bt_sheets::diagnostic::{Diagnostics, Location, Problem};
use bt_sheets::grid::{self, Cell, Grid};

use super::claim::Expectation;
use super::header::{self, Column};
use super::row::Row;
use super::script::Scenario;
use super::trigger::Trigger;
use super::value::{self, Write};
use crate::kind::MonsterKind;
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
        let likeness = |cell: &str| header::is_tick(cell).into();
        let grids = grid::read(file, &workbench.folder, workbench.settings.encoding, likeness, &mut faults);
        if grids.is_empty() && !faults.has_errors() {
            faults.push(header::missing().at(location(file, workbench)));
        }
        let scenarios = grids.into_iter().filter_map(|grid| read(kind, grid.into(), columns, &mut faults)).collect();
        if faults.has_errors() { Err(faults) } else { Ok(scenarios) }
    }

    /// The same inputs for a monster of other sheets.
    pub fn for_other(&self, kind: &MonsterKind) -> Result<Self, Diagnostics> {
        let Some(grid) = self.grid.clone() else { return Ok(Self::none()) };
        let mut faults = Diagnostics::default();
        read(kind, grid, Columns::Inputs, &mut faults).filter(|_| !faults.has_errors()).ok_or(faults)
    }
}

pub(super) fn location(file: &Path, workbench: &Workbench) -> Location {
    Location::file(&file.strip_prefix(&workbench.folder).unwrap_or(file).to_string_lossy())
}

fn read(kind: &MonsterKind, grid: Arc<Grid>, wanted: Columns, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    let mut lines = grid.rows().skip_while(|cells| !cells.iter().any(|cell| header::is_tick(&cell.text)));
    let Some(headings) = lines.next() else {
        diagnostics.push(header::missing().at(grid.location(grid.cells.first()?)));
        return None;
    };
    let sheet = Sheet { kind, grid: &grid, wanted, columns: header::columns(kind.model, &grid, headings, diagnostics) };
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
    Some(Scenario { name: grid.at.to_string(), rows, columns: parts.collect(), grid: Some(grid.clone()) })
}

struct Sheet<'a> {
    kind: &'a MonsterKind<'a>,
    grid: &'a Grid,
    wanted: Columns,
    columns: HashMap<u32, Column>,
}

impl Sheet<'_> {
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
                Some(Column::Expect | Column::Skipped) => Ok(()),
                None => Err(Problem::new("this column has no heading", "name its variable, or head it `#note`")),
            };
            faults.extend(read.err().map(|problem| problem.at(at).quote(&cell.text)));
        }
        let readable = trigger.is_some() || !writes.is_empty() || !answers.is_empty() || !expectations.is_empty();
        (trigger.map(|(trigger, at)| Row { trigger, at, writes, answers, expectations }), readable)
    }
}
