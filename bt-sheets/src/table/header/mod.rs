//! Finds a tab's header, and what it says of each column. Each style has a file.

pub mod flags;
mod luban;
mod names;
mod rows;
pub mod typed;
mod vertical;

use std::ops::Range;

pub use self::luban::is_vertical as has_vertical_marker;
pub use self::vertical::{has_constants, looks_vertical};
use super::kind::Kind;
use super::{cell, number};
use crate::diagnostic::Problem;
use crate::grid::{Cell, Grid, Origin, cell_at};
use crate::settings::{TableSettings, TypesFrom};

/// How many rows are searched for a header of several rows.
const TOP: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `hp : int`
    Typed,
    /// A row of names and a row of types.
    Rows,
    /// The same, with Luban's markers.
    Luban,
    Names,
    /// Names, perhaps types, and one row of values, in a grid that has been transposed.
    Vertical,
}

pub struct Header<'a> {
    pub style: Style,
    /// The row of names.
    pub row: u32,
    /// From left to right.
    pub headings: Vec<Heading<'a>>,
    /// The rows that may be data.
    pub body: Range<u32>,
    /// Whether the body may start with descriptions.
    pub may_describe: bool,
    /// Whether a column with no type takes one from its cells.
    pub infers: bool,
    /// Whether it may as well be a line of notes, such as `Todo: balance`.
    pub is_unsure: bool,
    /// An export flag for the whole table.
    pub flag: Option<&'a Cell>,
    pub warning: Option<(&'a Cell, Problem)>,
}

/// What a header says of one column of the tab.
pub struct Heading<'a> {
    pub cell: &'a Cell,
    pub name: &'a str,
    /// Empty if it has none, as `options` may be.
    pub ty: &'a str,
    pub options: &'a str,
    pub type_cell: &'a Cell,
    pub flags: Vec<&'a Cell>,
    pub description: Option<&'a str>,
}

/// What the folder and `bt.toml` say about a tab.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub kind: Kind,
    pub version: u32,
    pub description_row: Option<bool>,
    /// Those of the folder are filled in, but for `header`.
    pub table: &'a TableSettings,
    /// `header = "names"`, for this table or for all.
    pub allows_names: bool,
}

/// `None` for a tab that has no header of any style.
pub fn find<'a>(grid: &'a Grid, rules: Rules) -> Option<Header<'a>> {
    let TableSettings { header_row, first_row, .. } = *rules.table;
    let rows = || grid.rows().filter(|row| !row.iter().all(Cell::is_blank));
    if grid.is_transposed {
        let top: Vec<_> = rows().take(TOP).collect();
        return luban::find(&top).or_else(|| vertical::find(&top, rules));
    }
    let near = rows().skip_while(|row| header_row.is_some_and(|names| row[0].row.saturating_add(8) < names));
    let top: Vec<_> = near.take_while(|row| first_row.is_none_or(|first| row[0].row < first)).take(TOP).collect();
    let mut header = choose(grid, &top, rules)?;
    header.infers = rules.allows_names && header.headings.iter().all(|heading| heading.ty.is_empty());
    if header.style != Style::Luban && (header.style != Style::Typed || rules.version >= 2) {
        flags::attach(&mut header, &top, first_row.is_some());
    }
    if let Some(first) = first_row {
        header.describe(top.iter().copied().find(|row| row[0].row >= header.body.start));
        (header.body.start, header.may_describe) = (first, false);
    }
    Some(header)
}

fn choose<'a>(grid: &'a Grid, top: &[&'a [Cell]], rules: Rules) -> Option<Header<'a>> {
    let TableSettings { header, header_row, first_row, types, .. } = rules.table;
    let is_built_in = |name: &str| rules.kind.built_in(name).is_some();
    let is_asked = |row: &&[Cell]| header_row.is_none_or(|names| row[0].row == names);
    let near = typed::find(top.iter().copied().filter(is_asked), is_built_in).filter(|found| found.is_sure);
    // One `type: int` among descriptions doesn't make a header, except as version 1 has always read it.
    if let Some(found) = near.filter(|found| rules.version < 2 || typed::is_mostly_typed(found.row)) {
        return Some(found.into());
    }
    // Naming both the style and the first row is the way past a row of types that is of no use.
    let ignores_types = *header == Some(TypesFrom::Cells) && first_row.is_some();
    let several = (!ignores_types).then(|| luban::find(top).or_else(|| rows::find(grid, top, rules))).flatten();
    if several.is_some() {
        return several;
    }
    let names = (rules.allows_names || !types.is_empty()).then(|| names::find(top, rules)).flatten();
    match (near, names) {
        (Some(found), Some(names)) if rules.kind == Kind::Plain && names.row < found.row[0].row => Some(names),
        (Some(found), _) => Some(found.into()),
        (None, Some(names)) => Some(names),
        (None, None) => typed::find(grid.rows().filter(is_asked), is_built_in).map(Header::from),
    }
}

impl<'a> Header<'a> {
    fn new(style: Style, row: u32, headings: Vec<Heading<'a>>) -> Self {
        let may_describe = matches!(style, Style::Typed | Style::Rows);
        Self {
            style,
            row,
            headings,
            body: row + 1..u32::MAX,
            may_describe,
            infers: false,
            is_unsure: false,
            flag: None,
            warning: None,
        }
    }

    pub fn heading(&self, column: u32) -> Option<&Heading<'a>> {
        self.headings.binary_search_by_key(&column, |it| it.cell.column).ok().map(|index| &self.headings[index])
    }

    /// The column of the first heading. In a header of several rows, a `#` to its left comments a row out.
    pub fn margin(&self) -> u32 {
        self.headings.first().map_or(0, |heading| heading.cell.column)
    }

    pub fn has_descriptions(&self) -> bool {
        self.headings.iter().any(|heading| heading.description.is_some())
    }

    /// Takes descriptions for the columns that have none.
    fn describe(&mut self, row: Option<&'a [Cell]>) {
        for heading in &mut self.headings {
            let cell = row.and_then(|row| filled(row, heading.cell.column));
            heading.description = heading.description.or(cell.map(|cell| cell.text.trim()));
        }
    }
}

impl<'a> Heading<'a> {
    fn named(cell: &'a Cell) -> Self {
        Self {
            cell,
            name: cell.text.trim(),
            ty: "",
            options: "",
            type_cell: cell,
            flags: Vec::new(),
            description: None,
        }
    }

    /// With the type that a row of types gives it, as `int` or `int : options`.
    fn typed_by(mut self, types: &'a [Cell]) -> Self {
        if let Some(cell) = filled(types, self.cell.column) {
            (self.ty, self.options) = super::spelling::split_options(&cell.text);
            self.type_cell = cell;
        }
        self
    }
}

fn filled(row: &[Cell], column: u32) -> Option<&Cell> {
    cell_at(row, column).filter(|cell| !cell.is_blank())
}

/// The filled cells of a row, with each merged range once.
fn distinct(row: &[Cell]) -> impl Iterator<Item = &Cell> + Clone {
    row.iter().filter(|cell| !cell.is_blank() && !cell.repeats_left)
}

/// Whether no name, type or description would be written so.
pub fn is_value(cell: &Cell) -> bool {
    let text = cell.text.trim();
    let is_list = || {
        text.starts_with(|it: char| it.is_ascii_digit() || "[({".contains(it))
            && text.chars().all(|it| it.is_ascii_digit() || " ,.;|+-[](){}".contains(it))
    };
    cell.origin != Origin::Typed || number::is_numeric(text) || cell::bool(text).is_ok() || is_list()
}
