//! Who gets a column.

use super::span::Span;
use crate::diagnostic::Problem;
use crate::grid::{Cell, Grid};
use crate::settings::type_advice;
use crate::table::Audience;
use crate::table::header::flags::Flag;
use crate::table::header::{Header, Style};
use crate::table::options::Options;
use crate::table::spelling::Spelling;

/// The strictest of its options, its export flags, and those of its table.
pub fn flag<'a>(
    grid: &Grid,
    header: &Header,
    span: &Span<'_, 'a>,
    spelling: &Spelling,
    name: &str,
) -> Result<Flag, (Problem, &'a Cell)> {
    let parse = |text: &str, cell: &'a Cell| {
        let ty = if spelling.ty.is_empty() { "int" } else { &spelling.ty };
        let advice = type_advice(&grid.name, name, &format!("{ty} : server"));
        let help = format!("write `s`, `c`, `cs` or `#`; or, {advice}, or `client` or `both`; the type \"#\" skips it");
        Flag::parse(text).ok_or_else(|| (Problem::new("this export flag isn't understood", help), cell))
    };
    // The ET framework flags a whole workbook by its name, as in `Drops@s.xlsx`.
    let book = grid.book.as_deref().unwrap_or(&grid.name).rsplit_once('@').map(|(_, flag)| flag);
    let book = book.filter(|_| header.style == Style::Rows);
    let mut said: Vec<_> = header.flag.map(|cell| &*cell.text).or(book).and_then(Flag::parse).into_iter().collect();
    for heading in &span.headings {
        let options = Options::parse(heading.options).map_err(|problem| (problem, heading.type_cell))?;
        let flags = heading.flags.iter().map(|cell| parse(&cell.text, cell));
        let groups = spelling.tag("group").map(|group| parse(group, heading.type_cell));
        let flags = flags.chain(groups).collect::<Result<Vec<_>, _>>()?;
        said.extend(flags.into_iter().reduce(Flag::and).into_iter().chain([Flag::For(options.audience)]));
    }
    let strictest = [Flag::Skip, Flag::For(Audience::Server), Flag::For(Audience::Client)];
    Ok(strictest.into_iter().find(|flag| said.contains(flag)).unwrap_or(Flag::For(Audience::Both)))
}
