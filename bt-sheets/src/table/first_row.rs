//! The row under a header: descriptions, as in UGS, or the first data.

use super::cell::{self, Reader};
use super::field::Field;
use super::header::cell_at;
use super::layout::Layout;
use super::{CellType, Content, Table, number};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::grid::{Cell, Origin};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Data,
    Descriptions,
    /// Only its names and expressions can tell.
    Doubtful,
}

pub fn judge(layout: &Layout, row: &[Cell], reader: &mut Reader, diagnostics: &mut Diagnostics) -> Verdict {
    let filled = layout.fields.iter().filter_map(|field| Some((field, cell_at(row, field.position)?)));
    let telling: Vec<_> = filled
        .filter(|(field, cell)| !cell.is_blank() && !field.is_broken)
        .filter_map(|(field, cell)| Some((cell, holds_value(layout, field, cell, reader)?)))
        .collect();
    if telling.iter().any(|&(_, is_value)| is_value) {
        return Verdict::Data;
    }
    if layout.kind.role().is_some() {
        return Verdict::Doubtful;
    }
    // `12O` is more likely a slip than a description.
    let slip =
        telling.iter().map(|&(cell, _)| cell).find(|cell| cell.text.trim().starts_with(|it: char| it.is_ascii_digit()));
    let unsure = slip.or_else(|| row.iter().find(|cell| telling.is_empty() && !layout.skipped.contains(&cell.column)));
    if let Some(cell) = unsure {
        let message = format!("row {} is taken for descriptions, and is not data", cell.row + 1);
        let help = "if it is data, insert an empty row above it; if not, start its key with `#`. \
                    `description_row` in bt.toml settles this for every table";
        diagnostics.push(Diagnostic::warning(layout.grid.location(cell), message).quote(&cell.text).help(help));
    }
    Verdict::Descriptions
}

/// `None` where a description would pass for a value too. A number that doesn't fit its column, or that the
/// spreadsheet has spoilt, counts as a value: it is no description, and its error must be heard.
fn holds_value(layout: &Layout, field: &Field, cell: &Cell, reader: &mut Reader) -> Option<bool> {
    let (text, ty) = (cell.text.trim(), &field.column.ty);
    let content =
        layout.kind.role().filter(|_| field.column.built_in).and_then(|role| role.content(&field.column.name));
    let is_value = match (content, ty) {
        (Some(Content::Bool), _) | (_, CellType::Bool) => cell::bool(text).is_ok(),
        (Some(Content::Number), _) => number::is_numeric(text),
        (_, CellType::Text | CellType::Char | CellType::Enum(_)) => return None,
        _ if has_words(ty) => (text.starts_with(['[', '(']) && text.ends_with([']', ')'])).then_some(true)?,
        _ => number::is_numeric(text) || reader.value(ty, text).is_ok(),
    };
    Some(is_value || cell.origin != Origin::Typed)
}

fn has_words(ty: &CellType) -> bool {
    match ty.innermost() {
        CellType::Tuple(items) => items.iter().any(has_words),
        other => matches!(other, CellType::Text | CellType::Char | CellType::Enum(_)),
    }
}

impl Table {
    /// Ends the doubt about a row. Data has its held faults reported; descriptions are removed from [`Self::rows`].
    pub fn settle(&mut self, row: usize, is_data: bool, diagnostics: &mut Diagnostics) {
        let Some(faults) = self.rows[row].doubt.take() else { return };
        if is_data {
            diagnostics.extend(faults);
        } else {
            let source = self.rows.remove(row).source;
            self.describe(source);
        }
    }

    /// Takes the descriptions of a tab for the columns that have none yet.
    pub(super) fn describe(&mut self, source: usize) {
        for (column, text) in std::mem::take(&mut self.sources[source].descriptions) {
            self.columns[column].description.get_or_insert(text);
        }
    }
}
