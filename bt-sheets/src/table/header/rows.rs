//! A row of names and a row of types, in either order, among rows of descriptions and export flags.

use std::cmp::Reverse;

use super::{Header, Heading, Rules, Style, distinct, filled, flags, is_value};
use crate::diagnostic::Problem;
use crate::grid::{Cell, Grid};
use crate::settings::advice;
use crate::table::kind::Kind;
use crate::table::{CellType, spelling, types};

/// How many rows from the top the types may be, and how many rows from them the names.
const TYPES_DEPTH: usize = 12;
const NAMES_DISTANCE: usize = 4;

pub fn find<'a>(grid: &Grid, top: &[&'a [Cell]], rules: Rules) -> Option<Header<'a>> {
    let with = |is_types: &dyn Fn(usize, &[Cell]) -> bool| {
        let candidates = top.iter().enumerate().take(TYPES_DEPTH).filter(|&(at, row)| is_types(at, row));
        candidates.into_iter().find_map(|(at, _)| around(grid, top, at, rules))
    };
    with(&|_, row| type_cells(row).all(is_type))
        .or_else(|| with(&|at, row| is_mostly_types(row, at > 0 && !rules.allows_names)))
}

/// A `#` may mark the whole row, as in `#int,string`.
fn type_cells(row: &[Cell]) -> impl Iterator<Item = &Cell> + Clone {
    distinct(row).enumerate().filter(|&(at, cell)| !cell.is_comment() || (at == 0 && is_type(cell))).map(|it| it.1)
}

fn type_text(cell: &Cell) -> &str {
    spelling::split_options(cell.text.trim().trim_start_matches('#')).0
}

fn is_type(cell: &Cell) -> bool {
    spelling::is_type(type_text(cell))
}

/// A game has types of its own too, and the first cell may say what the row is. Under another row, and where names
/// alone are no header, fewer known types will do.
fn is_mostly_types(row: &[Cell], is_expected: bool) -> bool {
    let cells = type_cells(row);
    let (known, all) = (cells.clone().filter(|cell| is_type(cell)).count(), cells.clone().count());
    let starts_with_type = cells.clone().next().is_some_and(is_type);
    let is_plausible = || 2 * known >= all || cells.clone().all(|cell| types::is_well_formed(type_text(cell)));
    !cells.clone().any(is_value)
        && (2 * known > all && known >= 2 + usize::from(!is_expected && !starts_with_type)
            || is_expected && starts_with_type && is_plausible())
}

fn around<'a>(grid: &Grid, top: &[&'a [Cell]], at: usize, rules: Rules) -> Option<Header<'a>> {
    let types = top[at];
    let columns: Vec<_> = type_cells(types).map(|cell| cell.column).collect();
    let is_words = |row: &&&[Cell]| !columns.iter().filter_map(|&column| filled(row, column)).any(is_value);
    let has_numbers = type_cells(types).any(|cell| spelling::is_numeric_type(type_text(cell)));
    let above = top[..at].iter().rev().take(NAMES_DISTANCE).take_while(is_words);
    let below = top[at + 1..].iter().take(NAMES_DISTANCE).take_while(is_words);
    let mut candidates: Vec<_> = above.chain(below).filter_map(|row| Candidate::new(row, types, &columns)).collect();
    // Where every column is text, a row of data looks like names.
    if !has_numbers && candidates.iter().any(|it| it.is_above) {
        let is_settled = candidates.iter().any(|it| it.is_above && 2 * it.identifiers > columns.len());
        candidates.retain(|it| it.is_above || (!is_settled && it.starts_with_key(columns[0])));
    }
    candidates.sort_by_key(|it| Reverse((it.identifiers, it.code_like, it.is_above, Reverse(it.distance))));

    let names = match rules.table.header_row {
        Some(names) => *top.iter().find(|row| row[0].row == names && names != types[0].row)?,
        None => candidates.first()?.row,
    };
    let named = distinct(names).filter(|cell| !cell.is_comment()).count();
    if columns.is_empty() || 2 * columns.len() < named || (rules.kind != Kind::Plain && 2 * columns.len() <= named) {
        return None;
    }

    let mut header = Header::new(Style::Rows, names[0].row, headings(grid, names, types));
    // A row of `Conditions` may be called `Long`, but the column that names things is text.
    let names_things =
        |it: &&Heading| rules.kind.built_in(it.name).is_some_and(|name| ["id", "name", "tree", "enum"].contains(&name));
    let is_text = |it: &Heading| types::simple(&spelling::Spelling::read(it.ty).ty) == Some(CellType::Text);
    if rules.kind != Kind::Plain && !header.headings.iter().find(names_things).is_some_and(is_text) {
        return None;
    }
    header.body.start = names[0].row.max(types[0].row) + 1;
    let others = candidates.iter().filter(|it| it.row[0].row != names[0].row);
    header.describe(others.clone().map(|it| it.row).find(|row| row[0].row < header.body.start));
    if let (None, [best, rival, ..]) = (rules.table.header_row, &candidates[..])
        && rival.identifiers == best.identifiers
        && best.code_like - rival.code_like <= 1
        && (rival.is_above || rival.code_like > 0)
        && !columns.iter().all(|&column| best.text(column) == rival.text(column))
    {
        let (taken, other) = (names[0].row + 1, rival.row[0].row + 1);
        let message = format!("row {taken} is taken for the names of the columns, but row {other} could be too");
        let help = format!("say which it is: {}", advice(&grid.name, &format!("header_row = {taken}")));
        header.warning = Some((&names[0], Problem::new(message, help)));
    }
    Some(header)
}

fn headings<'a>(grid: &Grid, names: &'a [Cell], types: &'a [Cell]) -> Vec<Heading<'a>> {
    let cells = names.iter().filter(|cell| !cell.is_blank());
    let mut headings: Vec<_> = cells.map(|cell| Heading::named(cell).typed_by(types)).collect();
    let Some(first) = headings.first_mut() else { return headings };
    let (column, last_row) = (first.cell.column, names[0].row.max(types[0].row));
    let is_empty_below = || !grid.cells.iter().any(|cell| cell.column == column && cell.row > last_row + 2);
    let is_label =
        ["type", "types", "타입", "자료형", "类型", "型"].contains(&&*first.ty.trim_matches('#').to_lowercase());
    if is_type(first.type_cell) {
        if first.type_cell.is_comment() {
            (first.name, first.ty) =
                (first.name.trim_start_matches('#').trim(), first.ty.trim_start_matches('#').trim());
        }
    } else if first.name.trim_matches('#').is_empty() || (is_label && is_empty_below()) {
        // This column only says what each row of the header is.
        headings.remove(0);
    }
    headings
}

/// A row that may be the names.
struct Candidate<'a> {
    row: &'a [Cell],
    /// How many of its cells are ASCII identifiers.
    identifiers: usize,
    /// How many of those no one would write in a description: `hp`, `max_hp` or `MaxHp`.
    code_like: usize,
    is_above: bool,
    distance: u32,
}

impl<'a> Candidate<'a> {
    fn new(row: &'a [Cell], types: &[Cell], columns: &[u32]) -> Option<Self> {
        let cells = columns.iter().filter_map(|&column| filled(row, column)).filter(|cell| !cell.repeats_left);
        let texts: Vec<_> = cells.map(|cell| cell.text.trim().trim_start_matches('#')).collect();
        let is_identifier = |text: &&&str| {
            text.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
                && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"_[].@".contains(&it))
        };
        let is_code_like = |text: &&&str| {
            let has_hump =
                text.as_bytes().windows(2).any(|it| it[0].is_ascii_lowercase() && it[1].is_ascii_uppercase());
            has_hump || text.contains('_') || text.starts_with(|it: char| it.is_ascii_lowercase())
        };
        let is_other = flags::is_only_flags(row) || type_cells(row).all(is_type) && columns.len() > 1;
        (2 * texts.len() > columns.len() && !is_other).then(|| Self {
            row,
            identifiers: texts.iter().filter(is_identifier).count(),
            code_like: texts.iter().filter(is_identifier).filter(is_code_like).count(),
            is_above: row[0].row < types[0].row,
            distance: row[0].row.abs_diff(types[0].row),
        })
    }

    fn text(&self, column: u32) -> &str {
        filled(self.row, column).map_or("", |cell| cell.text.trim())
    }

    fn starts_with_key(&self, column: u32) -> bool {
        let first = self.text(column).to_lowercase();
        ["id", "key", "name", "code", "index"].iter().any(|word| first.ends_with(word))
    }
}
