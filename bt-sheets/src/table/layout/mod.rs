//! A tab's fields, in the order of its table's columns, and the rows under its header.

mod audience;
mod declare;
mod infer;
mod key;
mod span;

use std::collections::{HashMap, HashSet};

use self::declare::{Declared, Declarer};
use crate::diagnostic::{Diagnostic, Diagnostics, Location, Problem};
use crate::grid::{Cell, Grid, Origin, cell_at};
use crate::table::cell::Reader;
use crate::table::field::Field;
use crate::table::header::{Header, Heading, Rules, Style, is_value, typed};
use crate::table::types;
use crate::{limits, settings};

pub struct Layout<'a> {
    pub grid: &'a Grid,
    pub rules: Rules<'a>,
    pub header: Header<'a>,
    /// The key comes first.
    pub fields: Vec<Field>,
    /// The columns that are marked to be skipped, or whose header has had its error.
    pub skipped: HashSet<u32>,
    /// The rows under the header, without those that `//`, or a `#` in the margin, comments out.
    pub body: Vec<&'a [Cell]>,
}

impl<'a> Layout<'a> {
    /// `None` if the tab can't be read at all.
    pub fn new(
        grid: &'a Grid,
        mut header: Header<'a>,
        rules: Rules<'a>,
        reader: &mut Reader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        diagnostics
            .extend(header.warning.take().map(|(cell, it)| it.warning_at(grid.location(cell)).quote(&cell.text)));
        let cells = header.headings.iter().filter(|it| !is_skipped(it)).flat_map(|it| [it.cell, it.type_cell]);
        if let Some(cell) = cells.into_iter().find(|cell| cell.text.chars().count() > limits::HEADING) {
            let message = format!("this header is longer than the limit of {} characters", limits::HEADING);
            let problem = Problem::new(message, "put descriptions in the row below, and long values in the cells");
            diagnostics.push(problem.at(grid.location(cell)).quote(&cell.text));
            return None;
        }
        let has_margin = matches!(header.style, Style::Rows | Style::Luban | Style::Names);
        let is_commented = |row: &[Cell]| {
            let mut margin = row.iter().take_while(|cell| cell.column < header.margin());
            has_margin && (row[0].text.starts_with("//") || margin.any(Cell::is_comment))
        };
        let body = grid.rows().filter(|row| header.body.contains(&row[0].row) && !is_commented(row)).collect();
        let skipped = header.headings.iter().filter(|it| is_skipped(it)).map(|it| it.cell.column).collect();

        let mut layout = Self { grid, rules, header, fields: Vec::new(), skipped, body };
        let late_id = layout.late_id();
        layout.declare_fields(late_id, reader, diagnostics);
        layout.put_keys_first(late_id, diagnostics).map_err(|error| diagnostics.push(*error)).ok()?;
        Some(layout)
    }

    pub fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.column.name == name)
    }

    /// Whether it is a table of one row. Luban's vertical tables may have more.
    pub fn is_vertical(&self) -> bool {
        self.grid.is_transposed && self.body.len() <= 1
    }

    fn declare_fields(&mut self, late_id: Option<&str>, reader: &mut Reader, diagnostics: &mut Diagnostics) {
        let Self { grid, rules, ref header, .. } = *self;
        let reads_indices = header.style != Style::Typed || rules.version >= 2;
        let spans = span::spans(header.headings.iter().filter(|it| !is_skipped(it)), reads_indices);
        let first = spans.first().map_or(0, |span| span.headings[0].cell.column);
        let is_in_span =
            |cell: &Cell| !cell.is_blank() && header.heading(cell.column).is_some_and(|it| !is_skipped(it));
        let is_data = |row: &&[Cell]| {
            grid.is_transposed || !cell_at(row, first).is_some_and(Cell::is_comment) && row.iter().any(is_in_span)
        };
        let needs_rows = header.headings.iter().any(|heading| heading.ty.is_empty());
        let mut rows: Vec<_> = self.body.iter().copied().filter(|row| needs_rows && is_data(row)).collect();
        // The row under a typed header may be descriptions, which would make every column text.
        if header.infers
            && header.may_describe
            && rows.len() > 1
            && rules.description_row != Some(false)
            && !rows[0].iter().any(is_value)
        {
            rows.remove(0);
        }
        let end = notes_start(header, &rows);

        let mut declarer = Declarer { grid, header, rules, rows: &rows, reader, warnings: Vec::new() };
        let lines = if grid.is_transposed { "rows" } else { "columns" };
        let mut seen = HashMap::new();
        for span in &spans {
            let (cell, name) = (span.headings[0].cell, declarer.name(span).0);
            if cell.column >= end && !rules.table.types.contains_key(&name) && !typed::is_typed(&cell.text) {
                continue;
            }
            let is_first = match (&rules.table.key, late_id) {
                (Some(key), _) => key.first() == Some(&name),
                (None, Some(id)) => name == id,
                (None, None) => self.fields.iter().all(|it| is_no_key(&it.column.name, rules)),
            };
            let declared = declarer.declare(span, is_first).unwrap_or_else(|(problem, cell)| {
                diagnostics.push(match cell {
                    Some(cell) => problem.at(grid.location(cell)).quote(&cell.text),
                    None => in_settings(
                        grid,
                        Problem::new(format!("the type of `{name}`: {}", problem.message), problem.help),
                    ),
                });
                Declared::Field(Field::broken(span.positions(), rules.kind.built_in(&name).unwrap_or(&name)).into())
            });
            let typed = span.headings[0].type_cell;
            diagnostics
                .extend(declarer.warnings.drain(..).map(|it| it.warning_at(grid.location(typed)).quote(&typed.text)));
            match declared {
                Declared::Untyped => {}
                Declared::Skipped => self.skipped.extend(span.positions()),
                Declared::Field(mut field) => match seen.insert(field.column.name.clone(), cell) {
                    Some(first) => {
                        let help = format!("rename or remove one of them; the other is at {}", grid.location(first));
                        let problem =
                            Problem::new(format!("there are two {lines} called `{}`", field.column.name), help);
                        diagnostics.push(problem.at(grid.location(cell)).quote(&cell.text));
                        self.skipped.extend(span.positions());
                    }
                    None => {
                        field.column.description = span.headings[0].description.map(str::to_owned);
                        self.fields.push(*field);
                    }
                },
            }
        }
    }
}

/// From version 2, `base` and `tree` may stand in front of a monster's key.
fn is_no_key(name: &str, rules: Rules) -> bool {
    rules.kind.inherits() && matches!(rules.kind.built_in(name), Some("base" | "tree"))
}

fn is_skipped(heading: &Heading) -> bool {
    heading.name.starts_with('#') && heading.cell.origin == Origin::Typed
}

fn in_settings(grid: &Grid, problem: Problem) -> Diagnostic {
    Problem::new(format!("in `{}`: {}", grid.name, problem.message), problem.help).at(Location::file(settings::FILE))
}

/// The column from which headings are notes: beyond an empty column, one that is no type, or that has few cells.
fn notes_start(header: &Header, rows: &[&[Cell]]) -> u32 {
    let after_gap = header.headings.windows(2).filter(|pair| pair[1].cell.column > pair[0].cell.column + 1);
    let is_notes = |heading: &&Heading| match header.style {
        Style::Typed => {
            !heading.ty.is_empty()
                && !types::is_well_formed(heading.ty)
                && !heading.ty.split([' ', ',']).next().is_some_and(types::is_known)
        }
        Style::Names => {
            2 * rows.iter().filter(|row| cell_at(row, heading.cell.column).is_some()).count() <= rows.len()
                && !rows.is_empty()
        }
        _ => false,
    };
    after_gap.map(|pair| &pair[1]).find(is_notes).map_or(u32::MAX, |heading| heading.cell.column)
}
