//! Tables to the behavior model.
//!
//! A cell with an error leaves a harmless gap in the model, so that the rest can still be read and checked.

mod action;
mod blackboard;
mod copies;
mod declare;
mod draft;
mod first_rows;
mod node;
mod once;
mod pattern;
mod row;
mod scale;
mod shared;
mod slots;
mod stats;
mod steps;
mod timing;
mod tree;

use std::path::{Path, PathBuf};

use bt_rules::model::Body;

use self::declare::{Declared, Rows, UNKNOWN_TREE};
pub(crate) use self::draft::Draft;
pub(crate) use self::first_rows::settle_first_rows;
pub(crate) use self::once::Once;
use self::row::{Reader, RowRef};
pub(crate) use self::scale::Time;
use self::shared::Shared;
pub(crate) use self::timing::{Timing, TypedWindow};
use crate::diagnostic::Diagnostics;
use crate::settings::Settings;
use crate::table::{Role, Tables};

/// `None` if the sheets define no behavior, or their slots make too many copies. The clips that actions name, relative
/// to `folder`, are added to `inputs`.
pub(crate) fn draft<'a>(
    tables: &'a Tables,
    settings: &Settings,
    folder: &Path,
    inputs: &mut Vec<PathBuf>,
    diagnostics: &mut Diagnostics,
) -> Option<Draft<'a>> {
    tables.with_role(Role::Monsters)?;
    let rows = Rows::of(tables, |_| true);
    let Declared { mut model, mut names, slots, tree_rows } = declare::all(&rows, tables, settings, diagnostics);
    names.is_incomplete = declare::may_lack_rows(tables, diagnostics);
    let (mut shared, mut once) = (Shared::new(&names, folder), Once::default());
    for (monster, &row) in model.monsters.iter_mut().zip(&rows.monsters) {
        let tree = read_once(row, &mut once, diagnostics, |reader| stats::tree(reader, &names));
        monster.tree = tree.unwrap_or(UNKNOWN_TREE);
    }
    for (variable, &row) in model.variables.iter_mut().zip(&rows.variables) {
        blackboard::formulas(&mut Reader::new(row, diagnostics), &names, variable);
    }
    for (condition, &row) in model.conditions.iter_mut().zip(&rows.conditions) {
        condition.when = blackboard::condition(&mut Reader::new(row, diagnostics), &names);
    }
    let action = |&row| read_once(row, &mut once, diagnostics, |reader| action::read(reader, &mut shared));
    let timings;
    (model.actions, timings) = rows.actions.iter().map(action).unzip();
    let mut typed_trees = std::mem::take(&mut model.trees);
    for (tree, rows) in typed_trees.iter_mut().zip(&tree_rows) {
        match rows.first().and_then(|row| row.table.role) {
            Some(Role::Patterns) => tree.body = Body::Patterns(pattern::table(rows, &mut shared, diagnostics)),
            Some(_) => tree.body = Body::Nodes(tree::root(rows, &names, diagnostics)),
            None => {}
        }
    }
    let Shared { marks, cooldown_groups, clips, .. } = shared;
    inputs.extend(clips);
    (model.marks, model.cooldown_groups) = (marks.names, cooldown_groups.names);
    model.trees = copies::make(&typed_trees, &slots, &mut model.monsters).map_err(|it| diagnostics.push(*it)).ok()?;
    Some(Draft {
        model,
        typed_trees,
        slots,
        timings,
        action_bases: rows.actions.iter().map(|action| action.row.base).collect(),
        mark_cells: marks.cells,
        group_cells: cooldown_groups.cells,
        tables,
        rows: rows.all().map(|row| (draft::row_of(&row.at()), row)).collect(),
    })
}

/// Reads a row that may share its cells with others, through `base`.
fn read_once<T>(row: RowRef, once: &mut Once, diagnostics: &mut Diagnostics, read: impl FnOnce(&mut Reader) -> T) -> T {
    let mut found = Diagnostics::default();
    let value = read(&mut Reader::new(row, &mut found));
    once.report(found.iter().cloned(), diagnostics);
    value
}
