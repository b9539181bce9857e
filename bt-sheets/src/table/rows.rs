//! Reads the rows of one tab into its table.

use std::collections::HashSet;

use super::base::{self, Base};
use super::cell::Reader;
use super::first_row::{self, Verdict};
use super::header::cell_at;
use super::layout::Layout;
use super::outline::Outline;
use super::{CellType, Row, Table, Value};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::grid::{Cell, Origin};

/// A tab, and where its fields go in the table.
pub struct Tab<'a> {
    pub layout: Layout<'a>,
    pub source: usize,
    /// For each field, its column in the table.
    pub targets: Vec<usize>,
}

impl Tab<'_> {
    pub fn read(
        &self,
        table: &mut Table,
        description_row: Option<bool>,
        cleared: &mut HashSet<(usize, usize)>,
        reader: &mut Reader,
        diagnostics: &mut Diagnostics,
    ) {
        let layout = &self.layout;
        let mut outline = Outline::new(layout);
        // The columns that may hold data, and those that have had their error for it.
        let mut accounted =
            vec![false; layout.grid.cells.iter().map(|cell| cell.column as usize + 1).max().unwrap_or(0)];
        for column in layout.fields.iter().map(|field| field.position).chain(layout.skipped.iter().copied()) {
            accounted[column as usize] = true;
        }

        diagnostics.extend(self.padded_text());

        for cells in layout.body() {
            let is_empty = cells.iter().all(|cell| cell.is_blank() || layout.skipped.contains(&cell.column));
            if is_empty || outline.is_commented_out(cells) {
                continue;
            }
            let verdict = match description_row {
                _ if cells[0].row != layout.header[0].row + 1 => Verdict::Data,
                Some(true) => Verdict::Descriptions,
                Some(false) => Verdict::Data,
                None => first_row::judge(layout, cells, reader, diagnostics),
            };
            if verdict != Verdict::Data {
                table.sources[self.source].descriptions = self.descriptions(cells);
                // The rows that continue it wait for `link`, when it is known whether it is there.
                outline.tree = None;
            }
            if verdict == Verdict::Descriptions {
                table.describe(self.source);
                continue;
            }

            let mut faults = Vec::new();
            let mut values = self.values(cells, table, cleared, reader, &mut faults);
            if let (true, Value::Empty, Some(tree)) = (outline.continues(), &values[0], &outline.tree) {
                values[0] = Value::Text(tree.clone());
            }
            for cell in cells {
                if !accounted[cell.column as usize] && !cell.is_blank() {
                    faults.push(layout.untyped(cell));
                    // The faults of a doubtful row may never be heard.
                    accounted[cell.column as usize] = verdict == Verdict::Data;
                }
            }
            let doubt = (verdict == Verdict::Doubtful).then(|| std::mem::take(&mut faults));
            diagnostics.extend(faults);
            table.rows.push(Row { source: self.source, number: cells[0].row, values, doubt, base: None, inherited: Vec::new() });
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
    pub fn fill(&self, table: &mut Table, row: usize, base: Base, cleared: &HashSet<(usize, usize)>, reader: &mut Reader, diagnostics: &mut Diagnostics) {
        for (field, &column) in self.layout.fields.iter().zip(&self.targets) {
            if table.rows[row].values[column] != Value::Empty {
                continue;
            }
            let is_reported = !cleared.contains(&(row, column)) && match base {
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

    fn values(&self, cells: &[Cell], table: &Table, cleared: &mut HashSet<(usize, usize)>, reader: &mut Reader, faults: &mut Vec<Diagnostic>) -> Vec<Value> {
        let mut values = vec![Value::Empty; table.columns.len()];
        for (field, &target) in self.layout.fields.iter().zip(&self.targets) {
            let cell = cell_at(cells, field.position);
            let at = || self.layout.grid.at.with_cell(cells[0].row, field.position);
            let text = cell.map_or("", |cell| &cell.text);
            if self.layout.kind.inherits() && !field.is_key && matches!(text.trim(), "" | base::CLEARED) {
                cleared.extend((text.trim() == base::CLEARED).then_some((table.rows.len(), target)));
                continue;
            }
            values[target] = field.read(cell, reader).unwrap_or_else(|problem| {
                faults.push(problem.at(at()).quote(text));
                Value::Invalid
            });
            if matches!((&field.column.ty, &values[target]), (CellType::List(_), Value::List(_)))
                && is_long_number(text)
            {
                let message = "this list is one number: a spreadsheet turns a list typed as `100,200` into 100200";
                let help = format!("write the list in brackets, as `[100, 200]` or `[{}]`", text.trim());
                faults.push(Diagnostic::warning(at(), message).quote(text).help(help));
            }
        }
        values
    }

    /// A file typed with `, ` between its cells has a space before each text, which nobody meant.
    fn padded_text(&self) -> Option<Diagnostic> {
        let Layout { grid, header, fields, .. } = &self.layout;
        let is_padded = |cell: &&Cell| cell.text.starts_with(' ') && !cell.is_blank();
        let texts = fields.iter().filter(|field| field.column.ty == CellType::Text && !field.column.built_in);
        let mut padded = texts.filter(|field| cell_at(header, field.position).filter(is_padded).is_some());
        let cell = padded
            .find_map(|field| self.layout.body().filter_map(|row| cell_at(row, field.position)).find(is_padded))?;
        let warning = Diagnostic::warning(grid.location(cell), "this text starts with a space, as its header does");
        Some(warning.quote(&cell.text).help("text is kept as typed: leave out the spaces after the separators"))
    }

    fn descriptions(&self, cells: &[Cell]) -> Vec<(usize, String)> {
        let fields = self.layout.fields.iter().zip(&self.targets);
        let found = fields.filter_map(|(field, &target)| Some((target, cell_at(cells, field.position)?)));
        let readable = found.filter(|(_, cell)| !cell.is_blank() && cell.origin == Origin::Typed);
        readable.map(|(target, cell)| (target, cell.text.trim().to_owned())).collect()
    }
}

fn is_long_number(text: &str) -> bool {
    let whole = text.trim().trim_start_matches('-').split('.').next().unwrap_or_default();
    whole.len() >= 4 && whole.bytes().all(|byte| byte.is_ascii_digit()) && text.trim().parse::<f64>().is_ok()
}
