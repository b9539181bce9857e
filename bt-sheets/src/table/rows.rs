//! Reads the rows of one tab into its table.

use std::collections::HashSet;

use super::base::{self, Base};
use super::cell::Reader;
use super::field::Field;
use super::first_row::{FirstRows, Verdict};
use super::layout::Layout;
use super::notes::Notes;
use super::outline::Outline;
use super::{CellType, Row, Table, Value, advice};
use crate::diagnostic::{Diagnostic, Diagnostics, Problem};
use crate::grid::{Cell, Origin, cell_at};

/// The rows and columns of a table whose cells take nothing from the base.
pub type Cleared = HashSet<(usize, usize)>;

/// A tab, and where its fields go in the table.
pub struct Tab<'a> {
    pub layout: Layout<'a>,
    pub source: usize,
    /// For each field, its column in the table.
    pub targets: Vec<usize>,
}

impl Tab<'_> {
    pub fn read(&self, table: &mut Table, cleared: &mut Cleared, reader: &mut Reader, diagnostics: &mut Diagnostics) {
        let layout = &self.layout;
        let (mut outline, mut first_rows) = (Outline::new(layout), FirstRows::new(layout));
        let is_field: HashSet<_> = layout.fields.iter().flat_map(|field| &field.positions).collect();
        let (mut data, mut noted, mut doubtful) = (Vec::new(), Vec::new(), None);

        for &cells in &layout.body {
            if cells.iter().all(|cell| cell.is_blank() || !is_field.contains(&cell.column)) {
                noted.extend((!cells[0].is_comment()).then_some(cells));
                continue;
            }
            if outline.is_commented_out(cells) {
                continue;
            }
            let verdict = first_rows.judge(cells, reader, diagnostics);
            if verdict != Verdict::Data {
                table.sources[self.source].descriptions = self.descriptions(cells);
                // The rows that continue it wait for `link`, when it is known whether it is there.
                outline.tree = None;
            }
            if verdict == Verdict::Descriptions {
                table.describe(self.source);
                continue;
            }

            let (mut row, faults) = self.row(cells, cells[0].row, table, cleared, reader);
            if let (true, Value::Empty, Some(tree)) = (outline.continues(), &row.values[0], &outline.tree) {
                row.values[0] = Value::Text(tree.clone());
            }
            if verdict == Verdict::Doubtful {
                (row.doubt, doubtful) = (Some(faults), Some((table.rows.len(), cells)));
            } else {
                diagnostics.extend(faults);
                data.push(cells);
            }
            table.rows.push(row);
        }
        if layout.is_vertical() && table.rows.is_empty() {
            let (row, faults) = self.row(&[], layout.header.body.start, table, cleared, reader);
            diagnostics.extend(faults);
            table.rows.push(row);
        }

        diagnostics.extend(advice::for_rows(layout, &data));
        let mut notes = Notes::new(layout);
        data.extend(noted);
        diagnostics.extend(notes.report(&data));
        if let Some((row, cells)) = doubtful {
            notes.report(&[cells]).into_iter().for_each(|it| base::report(&mut table.rows[row], it, diagnostics));
        }
    }

    pub fn key_text(&self, row: &Row, reader: &Reader) -> String {
        match (&row.values[0], &self.layout.fields[0].column.ty) {
            (Value::Text(text), _) => text.trim().to_owned(),
            (Value::Int(number), _) => number.to_string(),
            (Value::Member(member), CellType::Enum(index)) => reader.enums.name(*index, *member).to_owned(),
            _ => String::new(),
        }
    }

    /// Gives defaults to the cells that the base has left empty. The base has had its own.
    pub fn fill(
        &self,
        table: &mut Table,
        row: usize,
        base: Base,
        cleared: &Cleared,
        reader: &mut Reader,
        diagnostics: &mut Diagnostics,
    ) {
        for (field, &column) in self.layout.fields.iter().zip(&self.targets) {
            if table.rows[row].values[column] != Value::Empty {
                continue;
            }
            let is_reported = match base {
                _ if cleared.contains(&(row, column)) => false,
                Base::None => false,
                Base::Row(base) => table.rows[base].values[column] == Value::Invalid,
                Base::Broken => true,
            };
            let read = if is_reported { Ok(Value::Invalid) } else { field.read(None, reader) };
            table.rows[row].values[column] = read.unwrap_or_else(|problem| {
                let fault = problem.at(table.location(&table.rows[row], column));
                base::report(&mut table.rows[row], fault, diagnostics);
                Value::Invalid
            });
        }
    }

    /// In a table with bases, an empty cell is left for [`Self::fill`].
    fn row(
        &self,
        cells: &[Cell],
        number: u32,
        table: &Table,
        cleared: &mut Cleared,
        reader: &mut Reader,
    ) -> (Row, Vec<Diagnostic>) {
        let Layout { grid, fields, rules, .. } = &self.layout;
        let (mut row, mut faults) = (Row::new(self.source, number, table.columns.len()), Vec::new());
        let inherits = rules.kind.inherits();
        for (field, &target) in fields.iter().zip(&self.targets) {
            let cell = if field.is_spread { field.cells(cells).next() } else { cell_at(cells, field.position()) };
            let text = cell.map_or("", |cell| cell.text.trim());
            if inherits && !field.is_key && (matches!(text, "" | base::CLEARED) || field.is_none(text)) {
                cleared.extend((!text.is_empty()).then_some((table.rows.len(), target)));
                continue;
            }
            let mut fail = |cell: Option<&Cell>, problem, reader: &Reader| {
                let at = grid.location_of(number, cell.map_or(field.position(), |cell| cell.column));
                let problem = advice::for_cell(&self.layout, field, cell, &reader.enums, problem);
                faults.push(problem.at(at).quote(cell.map_or("", |cell| &cell.text)));
                Value::Invalid
            };
            row.values[target] = if field.is_spread && cell.is_some() {
                let items = field.cells(cells).filter(|cell| !field.is_none(cell.text.trim()));
                row.items.extend(
                    items.clone().filter(|_| field.column.referent.is_some()).map(|cell| (target, cell.column)),
                );
                Value::List(
                    items
                        .map(|cell| field.read_item(cell, reader).unwrap_or_else(|it| fail(Some(cell), it, reader)))
                        .collect(),
                )
            } else {
                field.read(cell, reader).unwrap_or_else(|problem| fail(cell, problem, reader))
            };
            if let Some(problem) = joined_list(field, text).filter(|_| row.values[target] != Value::Invalid) {
                faults.push(problem.warning_at(grid.location_of(number, field.position())).quote(text));
            }
        }
        row.items.sort_by_key(|&(column, _)| column);
        (row, faults)
    }

    fn descriptions(&self, cells: &[Cell]) -> Vec<(usize, String)> {
        let fields = self.layout.fields.iter().zip(&self.targets);
        let found = fields.filter_map(|(field, &target)| Some((target, cell_at(cells, field.position())?)));
        let readable = found.filter(|(_, cell)| !cell.is_blank() && cell.origin == Origin::Typed);
        readable.map(|(target, cell)| (target, cell.text.trim().to_owned())).collect()
    }
}

fn joined_list(field: &Field, text: &str) -> Option<Problem> {
    if !matches!(field.column.ty, CellType::List(_))
        || field.is_spread
        || field.separator.as_ref().is_some_and(|it| it != ",")
    {
        return None;
    }
    let whole = text.trim_start_matches('-').split('.').next().unwrap_or_default();
    let is_long_number =
        whole.len() >= 4 && whole.bytes().all(|byte| byte.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let message = "this list is one number: a spreadsheet turns a list typed as `100,200` into 100200";
    is_long_number.then(|| Problem::new(message, format!("write the list in brackets, as `[100, 200]` or `[{text}]`")))
}
