//! Luban's header, whose rows start with `##var`, `##type`, `##group` and `##`.

use super::{Header, Heading, Style, distinct, filled, flags};
use crate::grid::{Cell, Grid};

/// The words of a row's marker: `var` and `column` for `##var#column`.
fn tags(row: &[Cell]) -> Option<impl Iterator<Item = &str>> {
    Some(distinct(row).next()?.text.trim().strip_prefix("##")?.split(['#', '&']).map(str::trim))
}

fn has_tag(row: &[Cell], tag: &str) -> bool {
    tags(row).is_some_and(|mut tags| tags.any(|it| it.eq_ignore_ascii_case(tag)))
}

/// Flags count under a misspelt marker too, or a server's column would ship.
fn is_group(row: &[Cell]) -> bool {
    let is_known = |tag: &str| ["", "var", "type", "comment", "desc"].iter().any(|it| it.eq_ignore_ascii_case(tag));
    let has_only_flags = distinct(row).skip(1).all(flags::resembles_flag);
    has_tag(row, "group") || has_only_flags && tags(row).is_some_and(|mut tags| !tags.all(is_known))
}

pub fn is_vertical(grid: &Grid) -> bool {
    grid.rows().next().is_some_and(|row| has_tag(row, "column") || has_tag(row, "vertical"))
}

pub fn find<'a>(top: &[&'a [Cell]]) -> Option<Header<'a>> {
    let marked = top.iter().copied().skip_while(|row| tags(row).is_none());
    let marked: Vec<_> = marked.take_while(|row| tags(row).is_some()).collect();
    let with = |tag| marked.iter().copied().filter(move |row| has_tag(row, tag));
    let types = with("type").next()?;
    // Early releases had the names in the first row, whatever its marker.
    let names = with("var").next().unwrap_or(marked[0]);
    let after_marker = names.iter().filter(|cell| !cell.is_blank()).skip(1);
    let groups: Vec<_> = marked.iter().copied().filter(|row| row[0].row != names[0].row && is_group(row)).collect();
    let heading = |cell| {
        let mut heading = Heading::named(cell).typed_by(types);
        heading.flags.extend(groups.iter().filter_map(|row| filled(row, cell.column)));
        heading
    };
    let mut header = Header::new(Style::Luban, names[0].row, after_marker.map(heading).collect());
    header.body.start = marked.last()?[0].row + 1;
    header.describe(with("comment").chain(with("desc")).chain(with("")).find(|row| row[0].row != names[0].row));
    (names[0].row != types[0].row).then_some(header)
}
