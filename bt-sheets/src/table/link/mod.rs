//! The rules that span rows and tables, which wait until it is known which rows are data.

mod keys;
mod members;
mod names;

use super::{Role, Table, Tables, Value};
use crate::diagnostic::{Diagnostics, Problem};

/// Finishes what [`read`](super::read()) began. A row that is still in doubt counts as data.
pub fn link(tables: &mut Tables, diagnostics: &mut Diagnostics) {
    for table in &mut tables.tables {
        diagnostics.extend(table.rows.iter_mut().filter_map(|row| row.doubt.take()).flatten());
        if matches!(table.role, Some(Role::Patterns | Role::Trees)) {
            continue_trees(table, diagnostics);
        }
    }
    members::keep_used(tables);
    keys::resolve_references(tables, diagnostics);
    keys::resolve_bases(tables);
    keys::check(tables, diagnostics);
    names::check(tables, diagnostics);
}

fn continue_trees(table: &mut Table, diagnostics: &mut Diagnostics) {
    for index in 0..table.rows.len() {
        let row = &table.rows[index];
        if row.values[0] == Value::Empty {
            let above = table.rows[..index].last().filter(|above| above.source == row.source);
            table.rows[index].values[0] = above.map(|above| above.values[0].clone()).unwrap_or_else(|| {
                let problem = Problem::new("this row has no tree, and none above it to continue", "name its tree");
                diagnostics.push(problem.at(table.location(row, 0)));
                Value::Invalid
            });
        }
    }
    table.columns[0].optional = false;
}
