//! The rows of a scenario.

use std::collections::HashMap;

use bt_rules::model::{Constant, Enum, Type};
use bt_sheets::diagnostic::{Diagnostics, Problem, suggest};
use bt_sheets::grid::{Cell, Grid};

use super::header::{self, Column};
use super::{Expectation, Row, Scenario};
use crate::kind::MonsterKind;

pub fn scenario(kind: &MonsterKind, grid: &Grid, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    let mut lines = grid.rows().skip_while(|cells| !cells.iter().any(|cell| header::is_tick(&cell.text)));
    let Some(headings) = lines.next() else {
        diagnostics.extend([header::missing().at(grid.location(grid.cells.first()?))]);
        return None;
    };
    let mut sheet = Sheet { kind, grid, columns: header::columns(kind.model, grid, headings, diagnostics) };
    let mut rows = Vec::new();
    for cells in lines {
        let mut faults = Diagnostics::default();
        let (row, readable) = sheet.row(cells, &mut faults);
        let is_under_header = cells[0].row == headings[0].row + 1;
        // Descriptions are words, so a row that starts with a number is a mistake.
        let has_number = cells.iter().any(|cell| cell.to_float().is_ok());
        if is_under_header && !readable && !has_number && kind.workbench.settings.description_row != Some(false) {
            continue;
        }
        diagnostics.extend(faults.iter().cloned());
        rows.extend(row);
    }
    rows.sort_by_key(|row| row.tick);
    Some(Scenario { name: grid.at.to_string(), rows })
}

struct Sheet<'a> {
    kind: &'a MonsterKind<'a>,
    grid: &'a Grid,
    columns: HashMap<u32, Column>,
}

impl Sheet<'_> {
    /// The row if it has a tick, and whether any of its cells could be read.
    fn row(&mut self, cells: &[Cell], faults: &mut Diagnostics) -> (Option<Row>, bool) {
        let column = |cell: &Cell| self.columns.get(&cell.column).copied();
        let cells: Vec<_> = cells.iter().filter(|it| !it.is_blank() && column(it) != Some(Column::Skipped)).collect();
        let tick_cell = cells.iter().find(|cell| column(cell) == Some(Column::Tick));
        if tick_cell.or(cells.first()).is_none_or(|cell| cell.is_comment()) {
            return (None, false);
        }
        if tick_cell.is_none() {
            let problem = Problem::new("this row has no `tick`", "write the tick before which it applies, from 0");
            faults.extend([problem.at(self.grid.location(cells[0])).quote(&cells[0].text)]);
        }
        let (mut tick, mut writes, mut expectations) = (None, Vec::new(), Vec::new());
        for cell in cells {
            let at = self.grid.location(cell);
            let read = match self.columns.get(&cell.column) {
                Some(Column::Tick) => self.tick(cell).map(|number| tick = Some(number)),
                Some(&Column::Variable(variable)) => self.value(cell, variable).map(|it| writes.push((variable, it))),
                Some(Column::Expect) => {
                    cell.intact().map(|text| expectations = Expectation::read(self.kind, text, &at, faults))
                }
                Some(Column::Skipped) => Ok(()),
                None => Err(Problem::new("this column has no heading", "name its variable, or head it `#note`")),
            };
            faults.extend(read.err().map(|problem| problem.at(at).quote(&cell.text)));
        }
        let readable = tick.is_some() || !writes.is_empty() || !expectations.is_empty();
        (tick.map(|tick| Row { tick, writes, expectations }), readable)
    }

    fn tick(&self, cell: &Cell) -> Result<u32, Problem> {
        let tick = u32::try_from(cell.to_ticks(self.kind.model.tick_rate)?).ok().filter(|&tick| tick < u32::MAX);
        tick.ok_or_else(|| Problem::new("there is no such tick", "ticks count from 0, and stay below 4294967295"))
    }

    fn value(&self, cell: &Cell, variable: usize) -> Result<Constant, Problem> {
        let model = self.kind.model;
        match model.variables[variable].ty {
            Type::Int => cell.to_int().map(Constant::Int),
            Type::Float => cell.to_float().map(Constant::Float),
            Type::Bool => cell.to_bool().map(Constant::Bool),
            Type::Id => cell.to_int().map(|id| Constant::Id(id.unsigned_abs().into())),
            Type::Enum(id) => member(cell, &model.enums[id]).map(|member| Constant::Member(id, member)),
        }
    }
}

fn member(cell: &Cell, Enum { name, members, .. }: &Enum) -> Result<usize, Problem> {
    let text = cell.intact()?.trim();
    let bare = text.strip_prefix(name.as_str()).and_then(|rest| rest.strip_prefix('.')).unwrap_or(text);
    let names = members.iter().map(|member| member.name.as_str());
    let by_number = || cell.to_int().ok().and_then(|value| members.iter().position(|member| member.value == value));
    header::position(names.clone(), bare).or_else(by_number).ok_or_else(|| {
        let all = format!("its members are {}", names.clone().collect::<Vec<_>>().join(", "));
        Problem::new(format!("`{name}` has no member `{bare}`"), suggest(bare, names, &all))
    })
}
