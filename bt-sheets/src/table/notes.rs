//! Cells in columns that have no field: notes, which are skipped with a warning, or data that lacks its type.

use std::collections::{BTreeMap, HashSet};

use super::header::{Heading, Style};
use super::layout::Layout;
use super::{CellType, cell, number};
use crate::diagnostic::{Diagnostic, Problem, is_typo_of, suggest};
use crate::grid::Cell;
use crate::settings::{advice, type_advice};

/// Says once what becomes of each such column.
pub struct Notes<'l, 'a> {
    layout: &'l Layout<'a>,
    /// The columns that need no word, or have had it.
    accounted: HashSet<u32>,
    /// The built-in columns that the tab lacks.
    absent: Vec<&'static str>,
    /// Whether its last column may hold commas.
    ends_with_text: bool,
}

struct Seen<'a> {
    first: &'a Cell,
    are_numbers: bool,
    are_bools: bool,
}

impl<'l, 'a> Notes<'l, 'a> {
    pub fn new(layout: &'l Layout<'a>) -> Self {
        let fields = layout.fields.iter().flat_map(|field| &field.positions);
        let mut accounted: HashSet<_> = fields.chain(&layout.skipped).copied().collect();
        // These are the titles and labels above the first field.
        accounted.extend((0..layout.header.margin()).filter(|_| layout.header.style == Style::Vertical));
        let absent = layout.rules.kind.built_ins().filter(|known| layout.field(known).is_none()).collect();
        let last = layout.header.headings.last().map(|heading| heading.cell.column);
        let last = layout.fields.iter().find(|field| Some(field.position()) == last);
        let ends_with_text = last.is_some_and(|field| matches!(field.column.ty, CellType::Text | CellType::List(_)));
        Self { layout, accounted, absent, ends_with_text }
    }

    pub fn report(&mut self, rows: &[&'a [Cell]]) -> Vec<Diagnostic> {
        let mut columns = BTreeMap::new();
        let width = self.accounted.iter().max().map_or(0, |&last| last as usize + 1);
        let mut is_accounted = vec![false; width];
        self.accounted.iter().for_each(|&column| is_accounted[column as usize] = true);
        for cell in rows.iter().copied().flatten() {
            if is_accounted.get(cell.column as usize) != Some(&true) && !cell.is_blank() {
                let seen =
                    columns.entry(cell.column).or_insert(Seen { first: cell, are_numbers: true, are_bools: true });
                seen.are_numbers = seen.are_numbers && number::is_numeric(cell.text.trim());
                seen.are_bools = seen.are_bools && cell::bool(cell.text.trim()).is_ok();
            }
        }
        let filled: HashSet<_> =
            self.layout.header.headings.iter().map(|it| it.cell.column).chain(columns.keys().copied()).collect();
        let start = self.layout.fields.iter().map(|field| field.position()).min().unwrap_or(0);
        let last = self.layout.fields.iter().flat_map(|field| &field.positions).max().copied().unwrap_or(0);
        // The table ends at the first empty column on either side of its fields.
        let left = (0..start).rfind(|column| !filled.contains(column));
        let right = (last..).find(|column| !filled.contains(column));
        self.accounted.extend(columns.keys());
        columns.iter().map(|(&column, seen)| self.about(seen, left < Some(column) && Some(column) < right)).collect()
    }

    fn about(&self, seen: &Seen, is_in_table: bool) -> Diagnostic {
        let Layout { grid, header, .. } = self.layout;
        let is_data = (seen.are_numbers || seen.are_bools) && is_in_table;
        let Some(heading) = header.heading(seen.first.column) else {
            return self.unheaded(seen.first, is_data, is_in_table);
        };
        let (name, at) = (heading.name, grid.location(heading.cell));
        let ty = if seen.are_numbers {
            "int"
        } else if seen.are_bools {
            "bool"
        } else {
            "string"
        };
        let help = match header.style {
            Style::Typed => format!("write `{name} : {ty}` or another type, or `#{name}` to skip the column"),
            _ => format!("to read it, {}; the type \"#\" skips it", type_advice(&grid.name, name, ty)),
        };
        let untyped = format!("this column has data, as in {}, and no type", grid.location(seen.first));
        let diagnostic = match self.meant_built_in(heading) {
            Some(help) => Problem::new(untyped, help).at(at),
            None if is_data && matches!(header.style, Style::Typed | Style::Names) && !header.infers => {
                let help = if header.style == Style::Names { advice(&grid.name, r#"header = "names""#) } else { help };
                Problem::new(untyped, suggest(name, self.absent_built_ins(), &help)).at(at)
            }
            None => {
                let why = if is_in_table { "has no type" } else { "is beyond an empty column" };
                let help = suggest(name, self.absent_built_ins(), &help);
                Problem::new(format!("this column {why}, so it is taken for notes and skipped"), help).warning_at(at)
            }
        };
        diagnostic.quote(&heading.cell.text)
    }

    fn absent_built_ins(&self) -> impl Iterator<Item = &'static str> {
        self.absent.iter().copied()
    }

    /// To skip a misspelt `cancel_when` would change how a monster fights.
    fn meant_built_in(&self, heading: &Heading) -> Option<String> {
        if let Some(known) = self.layout.rules.kind.newly_built_in(heading.name) {
            return Some(format!(
                "`{known}` is built in from version 2: write `version = 2` in bt.toml, or give it a type"
            ));
        }
        let known = self.absent_built_ins().find(|known| known.len() > 2 && is_typo_of(heading.name, known))?;
        Some(format!("did you mean `{known}`? If it holds notes, write `#{}`", heading.name))
    }

    fn unheaded(&self, cell: &Cell, is_data: bool, is_in_table: bool) -> Diagnostic {
        let Layout { grid, header, .. } = self.layout;
        let at = grid.location_of(header.row, cell.column);
        if header.style == Style::Vertical {
            let problem = Problem::new("this value has no name", format!("write one in {at}, or `#` to skip the row"));
            return problem.at(grid.location(cell)).quote(&cell.text);
        }
        let mut help = match header.style {
            Style::Typed => format!("write `name : type` in {at}, or `#` to skip the column"),
            Style::Luban => format!(
                "if it is a field of the bean to its left, only the first is read: give it a name in {at} and a type \
                 below; `#` skips it without a word"
            ),
            _ => format!("write a name in {at} to read it, or `#` to skip it without a word"),
        };
        let last = header.headings.last().map(|heading| heading.cell.column);
        let may_be_split = grid.is_ragged && is_in_table && last < Some(cell.column);
        if may_be_split {
            help += "; if a comma has split a cell of this row, put that cell in double quotes";
        }
        let is_error = may_be_split && (self.ends_with_text || is_data) || is_data && header.style == Style::Typed;
        let diagnostic = match is_error {
            true => Problem::new("this cell's column has no header", help).at(grid.location(cell)),
            false => Problem::new("this cell's column has no header, so it is taken for notes and skipped", help)
                .warning_at(grid.location(cell)),
        };
        diagnostic.quote(&cell.text)
    }
}
