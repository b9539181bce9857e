//! Tables to the behavior model.
//!
//! A cell with an error leaves a harmless gap in the model, so that the rest can still be read and checked.

mod action;
mod blackboard;
mod declare;
mod first_rows;
mod node;
mod pattern;
mod row;
mod scale;
mod stats;
mod timing;
mod tree;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bt_rules::model::{Body, Cell, Model};

use self::declare::{Declared, Rows};
pub(crate) use self::first_rows::settle_first_rows;
use self::row::{Reader, RowRef};
pub(crate) use self::scale::Time;
pub(crate) use self::timing::Timing;
use crate::check;
use crate::diagnostic::{Diagnostics, Location};
use crate::formula::Names;
use crate::settings::Settings;
use crate::table::{Role, Table, Tables, Value};

/// The checked model, unless the sheets define no behavior or anything in `diagnostics` is an error.
/// The clips that actions name, relative to `folder`, are added to `inputs`.
pub(crate) fn model(
    tables: &Tables,
    settings: &Settings,
    folder: &Path,
    inputs: &mut Vec<PathBuf>,
    diagnostics: &mut Diagnostics,
) -> Option<Model> {
    let monsters = tables.with_role(Role::Monsters)?;
    let rows = Rows::of(tables, |_| true);
    let Declared { mut model, mut names, tree_rows } = declare::all(&rows, tables, settings, diagnostics);
    names.is_incomplete = declare::may_lack_rows(tables, diagnostics);
    let mut shared = Shared::new(&names, folder);
    for (monster, &row) in model.monsters.iter_mut().zip(&rows.monsters) {
        monster.tree = stats::tree(&mut Reader::new(row, diagnostics), &names).unwrap_or(UNKNOWN_TREE);
    }
    for (variable, &row) in model.variables.iter_mut().zip(&rows.variables) {
        blackboard::default(&mut Reader::new(row, diagnostics), &names, variable);
    }
    for (condition, &row) in model.conditions.iter_mut().zip(&rows.conditions) {
        condition.when = blackboard::condition(&mut Reader::new(row, diagnostics), &names);
    }
    let actions = rows.actions.iter().map(|&row| action::read(&mut Reader::new(row, diagnostics), &mut shared));
    let timings;
    (model.actions, timings) = actions.unzip();
    for (tree, rows) in model.trees.iter_mut().zip(&tree_rows) {
        match rows.first().and_then(|row| row.table.role) {
            Some(Role::Patterns) => tree.body = Body::Patterns(pattern::table(rows, &mut shared, diagnostics)),
            Some(_) => tree.body = Body::Nodes(tree::root(rows, &names, diagnostics)),
            None => {}
        }
    }
    let Shared { marks, cooldown_groups, clips, .. } = shared;
    inputs.extend(clips);
    (model.marks, model.cooldown_groups) = (marks.names, cooldown_groups.names);
    let rows = rows.all().map(|row| (row_of(&row.at()), row)).collect();
    let draft = Draft { model, timings, mark_cells: marks.cells, group_cells: cooldown_groups.cells, monsters, rows };
    check::all(&draft, diagnostics);
    (!diagnostics.has_errors()).then(|| action::note_entry_tests(draft.model))
}

/// The tree of a monster whose `tree` cell has an error.
const UNKNOWN_TREE: usize = usize::MAX;

/// A model that has yet to be checked, and what the checks need to know of the sheets besides.
pub(crate) struct Draft<'a> {
    pub model: Model,
    /// For each action, its times before `fps` is applied.
    pub timings: Vec<Timing>,
    /// Where each mark is first named.
    pub mark_cells: Vec<Location>,
    /// Where each cooldown group is first named.
    pub group_cells: Vec<Location>,
    monsters: &'a Table,
    rows: HashMap<Location, RowRef<'a>>,
}

impl Draft<'_> {
    /// The header cell of a column of `Monsters`.
    pub fn stat_header(&self, name: &str) -> Location {
        self.monsters.header(self.monsters.column(name).unwrap_or(0))
    }

    /// The cell of `column` in the row of `at`. Its text is empty unless the column is a built-in one.
    pub fn cell(&self, at: &Location, column: &str) -> Cell<&Value> {
        let Some(row) = self.rows.get(&row_of(at)) else {
            return Cell { value: &Value::Empty, text: String::new(), at: at.clone() };
        };
        Cell { value: row.value(column), text: row.text(column).unwrap_or_default().to_owned(), at: row.cell(column) }
    }
}

fn row_of(cell: &Location) -> Location {
    cell.with_cell(cell.cell.map_or(0, |(row, _)| row), 0)
}

/// What every row may read or add to.
struct Shared<'a> {
    names: &'a Names,
    folder: &'a Path,
    marks: NameList,
    cooldown_groups: NameList,
    clips: Vec<PathBuf>,
}

impl<'a> Shared<'a> {
    fn new(names: &'a Names, folder: &'a Path) -> Self {
        Self { names, folder, marks: NameList::default(), cooldown_groups: NameList::default(), clips: Vec::new() }
    }
}

/// Names that are declared by being used, in order of first use.
#[derive(Default)]
struct NameList {
    names: Vec<String>,
    cells: Vec<Location>,
    indices: HashMap<String, usize>,
}

impl NameList {
    fn index(&mut self, name: &str, at: &Location) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.cells.push(at.clone());
            self.names.len() - 1
        })
    }
}
