//! A header of names alone.

use super::{Header, Heading, Rules, Style, distinct, flags, is_value};
use crate::grid::Cell;

pub fn find<'a>(top: &[&'a [Cell]], rules: Rules) -> Option<Header<'a>> {
    let at = match rules.table.header_row {
        Some(names) => top.iter().position(|row| row[0].row == names)?,
        None => first_full_row(top)?,
    };
    let cells = top[at].iter().filter(|cell| !cell.is_blank() && !matches!(cell.text.trim(), "##" | "##var"));
    let mut header = Header::new(Style::Names, top[at][0].row, cells.map(Heading::named).collect());
    if rules.description_row == Some(true) {
        header.describe(top.get(at + 1).copied().filter(|row| row[0].row == header.body.start));
        header.body.start += 1;
    }
    Some(header)
}

/// A title fills few cells, and a row that groups the columns fills fewer than the names under it.
fn first_full_row(top: &[&[Cell]]) -> Option<usize> {
    let width = |row: &[Cell]| distinct(row).filter(|cell| !cell.is_comment()).count();
    let widest = top.iter().map(|row| width(row)).max()?;
    (0..top.len()).find(|&at| {
        let row = top[at];
        let last = row.iter().rfind(|cell| !cell.is_blank()).map_or(0, |cell| cell.column);
        let has_gaps = (distinct(row).count() as u32) <= last - distinct(row).next().map_or(last, |cell| cell.column)
            || row.iter().any(|cell| cell.repeats_left);
        let is_names = |below: &&[Cell]| !below.iter().any(is_value) && width(below) > width(row);
        let is_group = has_gaps && top.get(at + 1).is_some_and(is_names);
        let is_title = 2 * width(row) <= widest && (width(row) < 2 || top[at + 1..].iter().take(2).any(is_names));
        width(row) > 0 && !is_title && !is_group && !flags::is_only_flags(row)
    })
}
