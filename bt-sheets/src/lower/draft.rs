//! A model that has yet to be checked.

use std::collections::HashMap;

use bt_rules::model::{Cell, Expr, Model, Scope, Tree};

use super::action;
use super::row::RowRef;
use super::slots::Slots;
use super::timing::Timing;
use crate::diagnostic::Location;
use crate::table::{Role, Table, Tables, Value};

/// The model, and what the checks need to know of the sheets besides.
pub(crate) struct Draft<'a> {
    pub model: Model,
    /// The trees before their slots are filled. Each has the index of its first copy in the model.
    pub typed_trees: Vec<Tree>,
    pub slots: Slots,
    /// For each action, its times before `fps` is applied.
    pub timings: Vec<Timing>,
    /// For each action, the one that its `base` names.
    pub action_bases: Vec<Option<usize>>,
    /// Where each mark is first named.
    pub mark_cells: Vec<Location>,
    /// Where each cooldown group is first named.
    pub group_cells: Vec<Location>,
    pub(super) tables: &'a Tables,
    /// By [`row_of`].
    pub(super) rows: HashMap<Location, RowRef<'a>>,
}

impl Draft<'_> {
    pub fn stat_header(&self, name: &str) -> Option<Location> {
        header(self.tables.with_role(Role::Monsters)?, name)
    }

    pub fn constant_name(&self, name: &str) -> Option<Location> {
        header(self.tables.constants()?, name)
    }

    /// The cell of `column` in the row of `at`. Its text is empty unless the column is a built-in one.
    pub fn cell(&self, at: &Location, column: &str) -> Cell<&Value> {
        let Some(row) = self.rows.get(&row_of(at)) else {
            return Cell { value: &Value::Empty, text: String::new(), at: at.clone() };
        };
        Cell { value: row.value(column), text: row.text(column).unwrap_or_default().to_owned(), at: row.cell(column) }
    }

    /// The text of a built-in cell.
    pub fn text(&self, at: &Location) -> &str {
        let text = self.rows.get(&row_of(at)).and_then(|row| {
            let mut columns = row.table.columns.iter().map(|column| column.name.as_str());
            columns.find_map(|column| row.text(column).filter(|_| row.cell(column) == *at))
        });
        text.unwrap_or_default()
    }

    /// The model of a draft that has no errors.
    pub fn finish(self) -> Model {
        let mut model = self.model;
        action::note_entry_tests(&mut model);
        let last = Expr::Variable(model.variables.len().saturating_sub(1));
        let is_read = model.expressions().flat_map(|(expr, _)| expr.terms()).any(|term| *term == last);
        model.variables.pop_if(|variable| variable.scope == Scope::PackSize && !is_read);
        model
    }
}

fn header(table: &Table, column: &str) -> Option<Location> {
    Some(table.header(table.column(column)?))
}

pub(super) fn row_of(cell: &Location) -> Location {
    cell.with_cell(cell.cell.map_or(0, |(row, _)| row), 0)
}
