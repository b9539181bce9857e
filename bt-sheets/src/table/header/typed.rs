//! A header of one row, with cells such as `hp : int : 1..100`.

use super::{Header, Heading, Style, distinct};
use crate::grid::Cell;
use crate::table::kind::ENUMS_COLUMNS;
use crate::table::{Role, spelling, types};

/// The parts of `name : type : options`, trimmed. Missing ones are empty.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub name: &'a str,
    pub ty: &'a str,
    pub options: &'a str,
}

impl<'a> Parts<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut parts = text.splitn(3, ':').map(str::trim);
        let [name, ty, options] = std::array::from_fn(|_| parts.next().unwrap_or_default());
        Self { name, ty, options }
    }

    fn is_named(self) -> bool {
        !self.name.is_empty() && !self.name.starts_with('#')
    }

    pub fn has_known_type(self) -> bool {
        let is_list = || self.ty.contains(['[', ',']) && spelling::is_type(self.ty);
        self.is_named() && !self.ty.is_empty() && (types::is_known(self.ty) || is_list())
    }

    fn has_any_type(self) -> bool {
        self.is_named() && types::is_well_formed(self.ty)
    }
}

/// Whether a cell is a name and one of our types.
pub fn is_typed(text: &str) -> bool {
    Parts::of(text).has_known_type()
}

/// How much a cell looks like a header's in any table. Data such as `key:value` can't outweigh a known type.
pub fn likeness(text: &str) -> u32 {
    let parts = Parts::of(text);
    let is_built_in = || Role::ALL.iter().any(|role| role.built_in(parts.name, 1).is_some());
    if parts.has_known_type() {
        1 << 20
    } else if is_built_in() || ENUMS_COLUMNS.iter().any(|it| it.eq_ignore_ascii_case(parts.name)) {
        1 << 10
    } else if matches!(parts.name, "##var" | "##type" | "int" | "string" | "float" | "bool") {
        1 << 5
    } else {
        parts.has_any_type().into()
    }
}

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub row: &'a [Cell],
    /// Whether it has a type that we know, or a built-in column.
    pub is_sure: bool,
}

/// The first row with a `name : type` cell or a name for which `is_built_in` holds.
///
/// A title such as `Author: Kim` looks like a column of an unknown type. So a row with only those gives way to a
/// later, surer one, unless it has more of them than that row has headings.
pub fn find<'a>(rows: impl Iterator<Item = &'a [Cell]>, is_built_in: impl Fn(&str) -> bool) -> Option<Found<'a>> {
    let mut unsure: Option<(&[Cell], usize)> = None;
    for row in rows {
        let cells = || row.iter().map(|cell| Parts::of(&cell.text));
        let is_sure = |parts: Parts| parts.has_known_type() || is_built_in(parts.name);
        let count = cells().filter(|&parts| parts.has_any_type() || is_sure(parts)).count();
        if count > 0 && cells().any(is_sure) {
            let row = unsure.filter(|&(_, most)| most > count).map_or(row, |(earlier, _)| earlier);
            return Some(Found { row, is_sure: true });
        }
        if count > 0 && unsure.is_none_or(|(_, most)| most == 1 && count > 1) {
            unsure = Some((row, count));
        }
    }
    unsure.map(|(row, _)| Found { row, is_sure: false })
}

pub fn is_mostly_typed(row: &[Cell]) -> bool {
    let cells = distinct(row).filter(|cell| !cell.is_comment());
    2 * cells.clone().filter(|cell| Parts::of(&cell.text).has_any_type()).count() > cells.count()
}

impl<'a> From<Found<'a>> for Header<'a> {
    fn from(Found { row, is_sure }: Found<'a>) -> Self {
        let heading = |cell: &'a Cell| {
            let Parts { name, ty, options } = Parts::of(&cell.text);
            Heading { name, ty, options, ..Heading::named(cell) }
        };
        let headings = row.iter().filter(|cell| !cell.is_blank()).map(heading).collect();
        let is_unsure = !is_sure && distinct(row).filter(|cell| Parts::of(&cell.text).has_any_type()).count() < 2;
        Self { is_unsure, ..Self::new(Style::Typed, row[0].row, headings) }
    }
}
