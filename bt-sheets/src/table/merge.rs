//! Makes the columns of one table from those of its tabs.

use std::collections::HashMap;

use super::field::Field;
use super::groups::Group;
use super::kind::Kind;
use super::layout::Layout;
use super::rows::Tab;
use super::{Audience, Column, Place, Role, Source, Table, size};
use crate::diagnostic::{Diagnostics, Problem};
use crate::ident;

/// For tabs that each add rows.
pub struct Merger<'a> {
    table: Table,
    by_name: HashMap<String, usize>,
    tabs: Vec<Tab<'a>>,
}

impl<'a> Merger<'a> {
    pub fn new(group: &Group) -> Self {
        let (book, name, role) = (group.book.clone(), group.name.clone(), group.kind.role());
        let table = Table {
            book,
            name,
            role,
            sources: Vec::new(),
            keys: 0,
            is_vertical: false,
            columns: Vec::new(),
            rows: Vec::new(),
        };
        Self { table, by_name: HashMap::new(), tabs: Vec::new() }
    }

    /// Adds a tab's columns to those of the tabs before it. Keys are one column whatever they are called.
    pub fn add(&mut self, mut layout: Layout<'a>, diagnostics: &mut Diagnostics) {
        let (table, grid, header_row) = (&mut self.table, layout.grid, layout.header.row);
        let has_no_key = layout.rules.kind == Kind::Enums || matches!(table.role, Some(Role::Patterns | Role::Trees));
        table.keys = layout.fields.iter().filter(|field| field.is_key && !has_no_key).count();
        table.is_vertical = layout.is_vertical();

        let mut positions = vec![None; table.columns.len() + layout.fields.len()];
        let mut targets = Vec::new();
        for (index, field) in layout.fields.iter_mut().enumerate() {
            let name = if index == 0 { String::new() } else { ident::snake(&field.column.name).to_string() };
            // Two columns of one tab stay apart, and have their error when names are checked.
            let target =
                Some(*self.by_name.entry(name).or_insert(table.columns.len())).filter(|&it| positions[it].is_none());
            let target = target.unwrap_or(table.columns.len());
            if target == table.columns.len() {
                table.columns.push(field.column.clone());
            } else if !merge(&mut table.columns[target], field) {
                let message =
                    format!("`{}` has another type, `ref` or audience in {}", field.column.name, table.header(target));
                let problem = Problem::new(message, "give it the same header in every tab");
                diagnostics.push(problem.at(grid.location_of(header_row, field.position())));
                field.is_broken = true;
            }
            positions[target] = Some(field.position());
            targets.push(target);
        }
        let (tab, is_transposed) = (grid.at.clone(), grid.is_transposed);
        table.sources.push(Source { tab, header_row, columns: positions, is_transposed, descriptions: Vec::new() });
        self.tabs.push(Tab { layout, source: table.sources.len() - 1, targets });
    }

    /// `None` if no tab could be read, or the table is too large.
    pub fn finish(self, diagnostics: &mut Diagnostics) -> Option<(Table, Vec<Tab<'a>>)> {
        let Self { mut table, tabs, .. } = self;
        let at = &table.sources.first()?.tab;
        size::check(&table, &tabs).map_err(|problem| diagnostics.push(problem.at(at.clone()))).ok()?;
        for source in &mut table.sources {
            source.columns.resize(table.columns.len(), None);
            for (column, position) in table.columns.iter_mut().zip(&source.columns) {
                column.optional |= position.is_none();
            }
        }
        Some((table, tabs))
    }
}

/// Whether two tabs agree about a column. `server` in one of them is enough to keep it from the client.
fn merge(column: &mut Column, field: &Field) -> bool {
    let other = &field.column;
    column.optional |= other.optional;
    if column.audience == Audience::Both {
        column.audience = other.audience;
    }
    let same_audience = other.audience == Audience::Both || other.audience == column.audience;
    field.is_broken || (column.ty == other.ty && column.referent == other.referent && same_audience)
}

/// Two tabs of `Constants`, which each add columns to its one row.
pub fn side_by_side(mut table: Table, mut other: Table) -> Table {
    let (offset, source) = (table.columns.len(), table.sources.len());
    if let ([row], [added]) = (&mut table.rows[..], &other.rows[..]) {
        let places = (0..other.columns.len()).map(|column| other.place(added, column));
        row.elsewhere.extend((offset..).zip(places.map(|place| Place { source, ..place })));
        row.values.append(&mut other.rows[0].values);
        table.columns.append(&mut other.columns);
        other.sources[0].columns.splice(..0, vec![None; offset]);
        table.sources.append(&mut other.sources);
    }
    table
}
