//! The lines of `bt.toml` that would read a tab as it stands, and warnings about what may have been misread.

use super::enums::Enums;
use super::field::Field;
use super::header::{self, Style};
use super::layout::Layout;
use super::list::OTHER_SEPARATORS;
use super::{CellType, number, types};
use crate::diagnostic::{Diagnostic, Problem};
use crate::grid::{Cell, Origin, cell_at};
use crate::settings::{advice, type_advice};

/// What people type in a cell that has no value.
pub const EMPTY_WORDS: [&str; 8] = ["-", "0", "-1", "n/a", "none", "null", "x", "없음"];

/// Adds to a cell's problem the setting that would end it.
pub fn for_cell(layout: &Layout, field: &Field, cell: Option<&Cell>, enums: &Enums, problem: Problem) -> Problem {
    let (table, column) = (&layout.grid.name, &field.column);
    let text = cell.map_or("", |cell| cell.text.trim());
    let is_foreign = layout.header.style != Style::Typed && layout.rules.kind.role().is_none();
    let ty = || types::name(&column.ty, &|index| enums.name_of(index).to_owned());
    let separator = text.chars().find(|it| OTHER_SEPARATORS.contains(it) || "+/:#_&".contains(*it));
    let setting = match (&column.ty, separator) {
        _ if column.built_in => None,
        _ if cell.is_some_and(|cell| cell.origin == Origin::Date) => Some(type_advice(table, &column.name, "date")),
        (CellType::List(_), Some(separator)) if field.separator.is_none() => Some(separator_advice(table, separator)),
        _ if text.is_empty() && field.is_key => is_foreign.then(|| advice(table, "key = []")),
        _ if text.is_empty() => is_foreign.then(ty).map(|ty| {
            let advice = type_advice(table, &column.name, &format!("{ty} : optional"));
            format!("{advice}, or a default such as `= 0` in place of `optional`")
        }),
        _ if EMPTY_WORDS.contains(&&*text.to_lowercase()) && !number::is_numeric(text) && !field.is_key => {
            let optional = if column.optional { "" } else { ", and make the column `optional`" };
            Some(format!("{}{optional}", advice(table, &format!("none = [\"{text}\"]"))))
        }
        _ => is_foreign.then(|| format!("{} or another type", type_advice(table, &column.name, "string"))),
    };
    match setting {
        Some(setting) if text.is_empty() && !field.is_key => {
            Problem::new(problem.message, format!("fill it in or, {setting}"))
        }
        Some(setting) => problem.or(&setting),
        None => problem,
    }
}

fn separator_advice(table: &str, separator: char) -> String {
    advice(table, &format!("list_separator = \"{separator}\""))
}

/// Warnings about the rows that were read as data.
pub fn for_rows(layout: &Layout, rows: &[&[Cell]]) -> Vec<Diagnostic> {
    let lists = layout
        .fields
        .iter()
        .filter_map(|field| other_separator(layout, field, rows).or_else(|| decimal_comma(layout, field, rows)));
    lists.chain(descriptions_as_data(layout, rows)).chain(totals(layout, rows)).collect()
}

/// `a|b` is one item, in a column that never shows a comma.
fn other_separator(layout: &Layout, field: &Field, rows: &[&[Cell]]) -> Option<Diagnostic> {
    let is_words =
        matches!(&field.column.ty, CellType::List(item) if matches!(**item, CellType::Text | CellType::Enum(_)));
    let cells = rows.iter().filter_map(|row| cell_at(row, field.position()));
    if !is_words || field.is_spread || field.separator.is_some() || cells.clone().any(|cell| cell.text.contains(',')) {
        return None;
    }
    let mut unquoted = cells.filter(|cell| !cell.text.contains('"'));
    let (cell, separator) =
        unquoted.find_map(|cell| Some((cell, cell.text.chars().find(|it| OTHER_SEPARATORS.contains(it))?)))?;
    let help = format!("if it separates items, {}", separator_advice(&layout.grid.name, separator));
    let problem = Problem::new(format!("`{separator}` doesn't separate the items of this list"), help);
    Some(problem.warning_at(layout.grid.location(cell)).quote(&cell.text))
}

/// `0,5` is two items, in a column that never shows a decimal point.
fn decimal_comma(layout: &Layout, field: &Field, rows: &[&[Cell]]) -> Option<Diagnostic> {
    let mut cells = rows.iter().filter_map(|row| cell_at(row, field.position()));
    if !field.has_decimal_commas || field.separator.is_some() || cells.clone().any(|cell| cell.text.contains('.')) {
        return None;
    }
    let is_tight = |it: &[u8]| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']);
    let cell = cells.find(|cell| cell.text.as_bytes().windows(3).any(is_tight))?;
    let help = format!(
        "for decimal commas, {}; for items, put a space after each comma",
        separator_advice(&layout.grid.name, '|')
    );
    let problem =
        Problem::new("this comma separates items, though in a file with semicolons it may be a decimal one", help);
    Some(problem.warning_at(layout.grid.location(cell)).quote(&cell.text))
}

/// Under names alone, a row of descriptions would turn every column of numbers into text.
fn descriptions_as_data(layout: &Layout, rows: &[&[Cell]]) -> Option<Diagnostic> {
    let is_open = layout.header.style == Style::Names && layout.rules.table.first_row.is_none();
    let words = rows.iter().take_while(|row| is_open && !row.iter().any(header::is_value)).count();
    let (first, rest) = (rows.first().filter(|_| (1..=3).contains(&words))?, &rows[words..]);
    let is_spoilt = |cell: &&Cell| {
        let mut below = rest.iter().filter_map(|row| cell_at(row, cell.column)).peekable();
        below.peek().is_some() && below.all(|cell| number::is_numeric(cell.text.trim()))
    };
    let cell = first.iter().find(is_spoilt)?;
    let line = format!("first_row = {}", rest[0][0].row + 1);
    let message = format!("row {} is read as data, which makes this column of numbers text", cell.row + 1);
    let problem = Problem::new(message, format!("if it is part of the header, {}", advice(&layout.grid.name, &line)));
    Some(problem.warning_at(layout.grid.location(cell)).quote(&cell.text))
}

/// A row of sums passes for one more monster.
fn totals(layout: &Layout, rows: &[&[Cell]]) -> Option<Diagnostic> {
    let cell = rows.last().filter(|_| rows.len() > 1)?.iter().find(|cell| !cell.is_blank())?;
    let is_total =
        ["total", "sum", "합계", "총계", "合計", "合计", "总计"].contains(&&*cell.text.trim().to_lowercase());
    let problem =
        Problem::new("this row looks like a row of totals, and is read as data", "to skip it, start it with `#`");
    is_total.then(|| problem.warning_at(layout.grid.location(cell)).quote(&cell.text))
}
