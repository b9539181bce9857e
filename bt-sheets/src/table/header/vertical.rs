//! A row of the sheet for each field: name, type if any, value. The grid has been transposed, so here a line is a
//! column of the sheet.

use super::typed::{self, Parts};
use super::{Header, Heading, Rules, Style, distinct, filled, flags, is_value};
use crate::diagnostic::Problem;
use crate::grid::{Cell, Grid};
use crate::table::spelling;

const NAME_LABELS: [&str; 8] = ["name", "key", "id", "field", "이름", "키", "名称", "名前"];
const TYPE_LABELS: [&str; 5] = ["type", "타입", "자료형", "类型", "型"];
const VALUE_LABELS: [&str; 4] = ["value", "값", "值", "値"];

fn is_label(cell: &Cell, labels: &[&str]) -> bool {
    labels.iter().any(|label| label.eq_ignore_ascii_case(Parts::of(&cell.text).name))
}

/// Whether a tab, as it was typed, has the columns of `Constants`.
pub fn has_constants(grid: &Grid) -> bool {
    let has = |row: &[Cell], label| row.iter().any(|cell| is_label(cell, &[label]));
    grid.rows().take(super::TOP).any(|row| has(row, "name") && has(row, "value") && has(row, "type"))
}

/// Whether the second column of a tab, as it was typed, holds types.
pub fn looks_vertical(grid: &Grid) -> bool {
    let seconds: Vec<_> = grid.rows().take(super::TOP).filter_map(|row| distinct(row).nth(1)).collect();
    2 * seconds.iter().filter(|cell| is_type(cell)).count() > seconds.len()
}

fn is_type(cell: &Cell) -> bool {
    spelling::is_type(spelling::split_options(&cell.text).0)
}

struct Lines<'a> {
    names: &'a [Cell],
    types: Option<&'a [Cell]>,
    /// `None` where no field has a value.
    values: Option<&'a [Cell]>,
    /// The row of the sheet that says `name`, `type` and `value`.
    labels: Option<u32>,
}

pub fn find<'a>(lines: &[&'a [Cell]], rules: Rules) -> Option<Header<'a>> {
    let Lines { names, types, values, labels } = labelled(lines).or_else(|| unlabelled(lines))?;
    let labels = rules.table.header_row.or(labels);
    let first = rules.table.first_row.or(labels.map(|row| row + 1)).unwrap_or(0);
    let value = |heading: &Heading| values.and_then(|line| filled(line, heading.cell.column));

    let heading = |cell: &'a Cell| match types {
        Some(types) => Heading::named(cell).typed_by(types),
        None if typed::is_typed(&cell.text) => {
            let Parts { name, ty, options } = Parts::of(&cell.text);
            Heading { name, ty, options, ..Heading::named(cell) }
        }
        None => Heading::named(cell),
    };
    let is_title = |it: &Heading| {
        it.type_cell.repeats_above || (it.ty.is_empty() && value(it).is_none_or(|cell| cell.repeats_above))
    };
    let is_about_columns = |it: &Heading| {
        let is_types = is_type(it.cell) && value(it).is_some_and(is_type);
        let is_words = it.ty.contains(|it: char| it == ' ' || !it.is_ascii()) || is_label(it.type_cell, &TYPE_LABELS);
        let is_description =
            rules.description_row.unwrap_or(is_words && !is_type(it.type_cell) && !value(it).is_some_and(is_value));
        let is_next = rules.table.first_row.is_none() && labels.is_some_and(|row| it.cell.column == row + 1);
        labels.is_some() && is_types || is_next && is_description && !it.ty.is_empty()
    };
    let mut headings: Vec<_> = distinct(names).filter(|cell| cell.column >= first).map(heading).collect();
    for heading in headings.iter_mut().filter(|it| is_title(it) || is_about_columns(it)) {
        heading.name = "#";
    }

    let mut header = Header::new(Style::Vertical, names[0].row, headings);
    let row = values.map_or(names[0].row + 1 + u32::from(types.is_some()), |line| line[0].row);
    (header.body, header.infers) = (row..row + 1, true);
    let is_used = |line: &[Cell]| [Some(names), types, values].iter().flatten().any(|it| it[0].row == line[0].row);
    let is_unlabelled = |line| labels.is_none_or(|row| filled(line, row).is_none());
    for &line in lines.iter().filter(|line| !is_used(line)) {
        if is_flags(line) {
            header.headings.iter_mut().for_each(|it| it.flags.extend(filled(line, it.cell.column)));
        } else if let Some(cell) = line.iter().find(|cell| is_unlabelled(line) && is_value(cell)) {
            let message = "a vertical table has one column of values, so this one is skipped";
            let problem = Problem::new(
                message,
                "keep a value in one cell; in a text file, put double quotes around one with a comma",
            );
            header.warning = Some((cell, problem));
        } else {
            header.describe(Some(line));
        }
    }
    Some(header)
}

fn is_flags(line: &[Cell]) -> bool {
    let count = distinct(line).filter(|cell| flags::resembles_flag(cell)).count();
    count > 0 && 2 * count >= distinct(line).count()
}

fn labelled<'a>(lines: &[&'a [Cell]]) -> Option<Lines<'a>> {
    let starts = lines.iter().flat_map(|line| distinct(line).take(4));
    starts.filter(|cell| is_label(cell, &VALUE_LABELS)).find_map(|label| {
        let with = |labels: &[&str]| {
            lines.iter().copied().find(|line| filled(line, label.column).is_some_and(|cell| is_label(cell, labels)))
        };
        let names = NAME_LABELS.iter().find_map(|&name| with(&[name]))?;
        Some(Lines { names, types: with(&TYPE_LABELS), values: with(&VALUE_LABELS), labels: Some(label.column) })
    })
}

fn unlabelled<'a>(lines: &[&'a [Cell]]) -> Option<Lines<'a>> {
    let mut lines = lines.iter().copied().filter(|line| !distinct(line).all(Cell::is_comment));
    let names = lines.next()?;
    let rest: Vec<_> = lines.collect();
    let is_types = |line: &&[Cell]| 2 * distinct(line).filter(|cell| is_type(cell)).count() > distinct(line).count();
    let at = rest.iter().position(is_types);
    let after = &rest[at.map_or(0, |at| at + 1)..];
    let before = rest.first().filter(|_| at.is_some_and(|at| at > 0));
    let values = after.iter().find(|line| !is_flags(line)).or(after.last()).or(before).copied();
    Some(Lines { names, types: at.map(|at| rest[at]), values, labels: None })
}
