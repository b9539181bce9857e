//! The type of a column that has none, from its cells.

use crate::grid::{Cell, Origin};
use crate::table::{CellType, IntType, cell, number};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Whether `1,5` is a number, and not a list.
    pub has_decimal_commas: bool,
    /// The cells that mean empty.
    pub none: &'a [String],
}

/// The first of `int`, `long`, `float`, `bool` and `string` that all the cells are, and whether one is empty.
pub fn plain<'a>(cells: impl Iterator<Item = Option<&'a Cell>> + Clone, context: Context) -> (&'static str, bool) {
    let has_gap = cells.clone().any(|cell| cell.is_none_or(Cell::is_blank));
    // A cell that the spreadsheet has spoilt gets its own error, and has no say.
    let filled =
        cells.flatten().filter(|cell| !cell.is_blank() && !matches!(cell.origin, Origin::Error | Origin::Uncalculated));
    let is_none = |cell: &Cell| context.none.iter().any(|none| none == cell.text.trim());
    let ty = ["int", "long", "float", "bool"].into_iter().find(|ty| {
        filled.clone().all(|cell| fits(ty, cell, context) || is_none(cell))
            && filled.clone().any(|cell| fits(ty, cell, context))
    });
    let has_none = ty.is_some_and(|ty| !context.none.is_empty() && filled.clone().any(|cell| !fits(ty, cell, context)));
    (ty.unwrap_or("string"), has_gap || has_none)
}

fn fits(ty: &str, cell: &Cell, context: Context) -> bool {
    let text = cell.text.trim();
    let digits = text.trim_start_matches(['-', '+']);
    let is_code = digits.starts_with('0') && digits[1..].starts_with(|it: char| it.is_ascii_digit())
        || cell.pattern.as_ref().is_some_and(|pattern| pattern.is_code());
    // `101 102` may be a list, `1.2.300` a version, and `2F` a floor.
    let may_be_words = digits.contains(' ') && !text.ends_with(" %")
        || text.ends_with(['f', 'F'])
        || text.matches('.').count() > 1 && !context.has_decimal_commas;
    let is_number = !is_code && !may_be_words && cell.origin != Origin::Date;
    let has_decimal_comma = || text.rfind(',') > text.rfind('.') && text.matches(',').count() == 1;
    let is_int = |ty| {
        is_number
            && number::int(text, ty).is_ok()
            && (!has_decimal_comma() || context.has_decimal_commas || is_grouped(text))
    };
    match ty {
        "int" => is_int(IntType::I32),
        "long" => is_int(IntType::I64),
        // A float would lose the digits of a whole number that no `long` holds.
        "float" if digits.len() > 18 && digits.bytes().all(|it| it.is_ascii_digit()) => false,
        // `1,234` may be either, and its error says so.
        "float" if is_grouped(text) => is_number && number::is_numeric(text),
        "float" => is_number && number::float(text).is_ok() && (context.has_decimal_commas || !has_decimal_comma()),
        _ => cell::bool(text).is_ok(),
    }
}

/// Whether it is `13,544`, which is also how a list of two numbers looks.
pub fn is_grouped(text: &str) -> bool {
    text.rsplit_once(',').is_some_and(|(_, last)| last.len() == 3 && last.bytes().all(|it| it.is_ascii_digit()))
}

/// The type of an untyped stat: the first of those that read the most of its cells, if that is at least half.
pub fn stat<'a>(cells: impl Iterator<Item = &'a Cell> + Clone, reader: &mut cell::Reader) -> Option<CellType> {
    let scored = [CellType::Duration, CellType::Bool, CellType::Float, CellType::Int(IntType::I32)].map(|ty| {
        let is_read = |cell: &&Cell| {
            let is_time = cell.time_unit().is_some();
            (!is_time || ty == CellType::Duration)
                && cell.text_for(&ty).is_ok_and(|text| reader.value(&ty, &text).is_ok())
        };
        (cells.clone().filter(is_read).count(), ty)
    });
    let all = cells.count();
    scored
        .into_iter()
        .filter(|&(count, _)| count > 0 && 2 * count >= all)
        .max_by_key(|&(count, _)| count)
        .map(|it| it.1)
}
