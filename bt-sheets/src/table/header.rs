//! Finds a tab's header, and splits its cells into name, type and options.

use super::{Role, types};
use crate::grid::{Cell, Grid};

/// The parts of `name : type : options`, trimmed. Missing ones are empty.
#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub name: &'a str,
    pub ty: &'a str,
    pub options: &'a str,
}

impl<'a> Heading<'a> {
    pub fn split(text: &'a str) -> Self {
        let mut parts = text.splitn(3, ':').map(str::trim);
        let [name, ty, options] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Self { name, ty, options }
    }

    fn is_named(self) -> bool {
        !self.name.is_empty() && !self.name.starts_with('#')
    }

    fn has_known_type(self) -> bool {
        self.is_named() && !self.ty.is_empty() && types::is_known(self.ty)
    }

    fn has_any_type(self) -> bool {
        self.is_named() && types::is_well_formed(self.ty)
    }
}

/// How much a cell looks like a header's in any table. Data such as `key:value` can't outweigh a known type.
pub fn likeness(text: &str) -> u32 {
    let heading = Heading::split(text);
    let is_built_in = || Role::ALL.iter().any(|role| role.built_in(heading.name, 1).is_some());
    if heading.has_known_type() {
        1 << 20
    } else if is_built_in() || ENUMS_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(heading.name)) {
        1 << 10
    } else {
        heading.has_any_type().into()
    }
}

/// The columns of `Enums`, which need no types.
pub const ENUMS_COLUMNS: [&str; 3] = ["enum", "member", "value"];

/// The first row with a `name : type` cell or a name for which `is_built_in` holds.
///
/// A title such as `Author: Kim` looks like a column of an unknown type. So a row with only those gives way to a
/// later, surer one, unless it has more of them than that row has headings.
pub fn find(grid: &Grid, is_built_in: impl Fn(&str) -> bool) -> Option<&[Cell]> {
    let mut unsure: Option<(&[Cell], usize)> = None;
    for row in grid.rows() {
        let headings = || row.iter().map(|cell| Heading::split(&cell.text));
        let is_sure = |heading: Heading| heading.has_known_type() || is_built_in(heading.name);
        let count = headings().filter(|&heading| heading.has_any_type() || is_sure(heading)).count();
        if count > 0 && headings().any(is_sure) {
            return Some(unsure.filter(|&(_, most)| most > count).map_or(row, |(earlier, _)| earlier));
        }
        if count > 0 && unsure.is_none_or(|(_, most)| most == 1 && count > 1) {
            unsure = Some((row, count));
        }
    }
    unsure.map(|(row, _)| row)
}

/// The cell of a row that is in a column.
pub fn cell_at(row: &[Cell], column: u32) -> Option<&Cell> {
    let guess = row.get(column as usize).filter(|cell| cell.column == column);
    guess.or_else(|| row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index]))
}
