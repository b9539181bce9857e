//! The row under a header: descriptions, as in UGS, or the first data.

use super::cell::{self, Reader};
use super::field::Field;
use super::header::Style;
use super::kind::Kind;
use super::layout::Layout;
use super::{CellType, Content, Table, number};
use crate::diagnostic::{Diagnostics, Problem};
use crate::grid::{Cell, Origin, cell_at};
use crate::settings::advice;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Data,
    Descriptions,
    /// Only its names and expressions can tell.
    Doubtful,
}

/// Judges the rows of one tab from top to bottom.
pub struct FirstRows<'l, 'a> {
    layout: &'l Layout<'a>,
    /// How many more rows may be descriptions.
    open: usize,
    has_descriptions: bool,
}

impl<'l, 'a> FirstRows<'l, 'a> {
    pub fn new(layout: &'l Layout<'a>) -> Self {
        let header = &layout.header;
        let open = if header.style == Style::Rows { 3 } else { 1 } * usize::from(header.may_describe);
        Self { layout, open, has_descriptions: header.has_descriptions() }
    }

    pub fn judge(&mut self, row: &[Cell], reader: &mut Reader, diagnostics: &mut Diagnostics) -> Verdict {
        let Layout { header, rules, .. } = self.layout;
        let verdict = match rules.description_row {
            _ if self.open == 0 || (header.style == Style::Typed && row[0].row != header.body.start) => Verdict::Data,
            Some(true) if !self.has_descriptions => Verdict::Descriptions,
            Some(false) => Verdict::Data,
            _ => self.by_cells(row, reader, diagnostics),
        };
        self.open = if verdict == Verdict::Descriptions { self.open - 1 } else { 0 };
        self.has_descriptions |= verdict == Verdict::Descriptions;
        verdict
    }

    fn by_cells(&self, row: &[Cell], reader: &mut Reader, diagnostics: &mut Diagnostics) -> Verdict {
        let layout = self.layout;
        let filled = layout
            .fields
            .iter()
            .filter(|field| !field.is_broken)
            .filter_map(|field| Some((field, field.cells(row).next()?)));
        let telling: Vec<_> =
            filled.filter_map(|(field, cell)| Some((cell, holds_value(layout, field, cell, reader)?))).collect();
        if telling.iter().any(|&(_, is_value)| is_value)
            || (layout.rules.kind == Kind::Enums && self.is_member(row, reader))
        {
            return Verdict::Data;
        }
        if layout.rules.kind.role().is_some() {
            return if self.has_descriptions { Verdict::Data } else { Verdict::Doubtful };
        }
        let mut cells = telling.iter().map(|&(cell, _)| cell);
        let slip = cells.clone().find(|cell| is_slip(cell.text.trim()));
        let first = row.iter().find(|cell| !layout.skipped.contains(&cell.column));
        let mut warn = |cell: Option<&Cell>, taken: &str, help: &str| {
            let Some(cell) = cell else { return };
            let problem = Problem::new(format!("row {} is taken for {taken}", cell.row + 1), help);
            diagnostics.push(problem.warning_at(layout.grid.location(cell)).quote(&cell.text));
        };
        let first_row = |row: u32| advice(&layout.grid.name, &format!("first_row = {row}"));
        if layout.header.style == Style::Typed {
            let help = "if it is data, insert an empty row above it; if not, start its key with `#`. \
                        `description_row` in bt.toml settles this for every table";
            warn(slip.or(first.filter(|_| telling.is_empty())), "descriptions, and is not data", help);
        } else if telling.is_empty() {
            let is_all_words = layout.fields.iter().all(|field| has_words(&field.column.ty));
            let help = format!(
                "to settle this, {}, or the next row if this one describes the columns",
                first_row(row[0].row + 1)
            );
            warn(first.filter(|_| is_all_words && !self.has_descriptions), "data", &help);
            return Verdict::Data;
        } else {
            let help = format!("to settle this, {}, or this row if it is data", first_row(row[0].row + 2));
            warn(slip.or(cells.next().filter(|_| self.has_descriptions)), "descriptions, and is not data", &help);
        }
        Verdict::Descriptions
    }

    /// No description is the name of an enum that is used, or that has more rows.
    fn is_member(&self, row: &[Cell], reader: &Reader) -> bool {
        let name =
            |row: &[Cell]| cell_at(row, self.layout.fields[0].position()).map(|cell| cell.text.trim().to_lowercase());
        let has_more = |first: &String| {
            self.layout.body.iter().any(|it| it[0].row > row[0].row && name(it).as_ref() == Some(first))
        };
        let value = self.layout.fields.iter().find(|field| field.column.name.eq_ignore_ascii_case("value"));
        let is_sign = value
            .and_then(|field| field.cells(row).next())
            .is_some_and(|cell| !cell.text.contains(char::is_alphabetic));
        is_sign || name(row).is_some_and(|first| reader.enums.is_mentioned(&first) || has_more(&first))
    }
}

/// `None` where a description would pass for a value too. A number that doesn't fit its column, or that the
/// spreadsheet has spoilt, counts as a value: it is no description, and its error must be heard.
fn holds_value(layout: &Layout, field: &Field, cell: &Cell, reader: &mut Reader) -> Option<bool> {
    let (text, ty) = (cell.text.trim(), &field.column.ty);
    let content =
        layout.rules.kind.role().filter(|_| field.column.built_in).and_then(|role| role.content(&field.column.name));
    let is_value = match (content, ty) {
        (Some(Content::Bool), _) | (_, CellType::Bool) => cell::bool(text).is_ok(),
        (Some(Content::Number), _) => number::is_numeric(text),
        (_, CellType::Text | CellType::Char | CellType::Enum(_)) => return None,
        _ if has_words(ty) => (text.starts_with(['[', '(']) && text.ends_with([']', ')'])).then_some(true)?,
        _ => {
            number::is_numeric(text)
                || reader.separated(ty, text, field.separator.as_deref()).is_ok()
                || field.is_none(text)
                || is_faulty_list(ty, text)
        }
    };
    Some(is_value || cell.origin != Origin::Typed)
}

/// `12O`, `?` and `TBD` are more likely faulty values than descriptions.
fn is_slip(text: &str) -> bool {
    const PLACEHOLDERS: [&str; 9] = ["n/a", "tbd", "todo", "null", "none", "y", "n", "미정", "없음"];
    text.starts_with(|it: char| it.is_ascii_digit())
        || !text.contains(char::is_alphanumeric)
        || PLACEHOLDERS.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// `101 102` and `1|2` are no descriptions, and their errors must be heard.
fn is_faulty_list(ty: &CellType, text: &str) -> bool {
    let is_of_numbers = text.chars().all(|it| it.is_ascii_digit() || it.is_whitespace() || ",.;|+[]".contains(it));
    matches!(ty, CellType::List(_)) && is_of_numbers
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
