//! The cells that differ between two versions of the sheets. Rows go by their keys, so sorting changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use bt_sheets::table::{Role, Row, Table, Tables};
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::workbench::Workbench;

/// A cell, or with no column a whole row.
#[derive(Serialize)]
pub struct ChangedCell {
    /// In the new sheets or, for what is gone, in the old.
    pub at: String,
    pub table: String,
    /// Its key.
    pub row: String,
    pub column: Option<String>,
    /// `None` where there is no such row.
    pub was: Option<String>,
    pub now: Option<String>,
}

/// A row's filled cells by column name, without those that it takes from its base.
type Cells<'a> = BTreeMap<&'a str, String>;

/// The rows of one version that have the same table and key, in order.
#[derive(Default)]
struct Group<'a> {
    rows: Vec<(&'a Table, &'a Row)>,
    cells: Vec<Cells<'a>>,
}

pub fn changed_cells(old: &Workbench, new: &Workbench) -> Vec<ChangedCell> {
    let mut groups = BTreeMap::<(String, String), [Group; 2]>::new();
    for (version, tables) in [&old.tables, &new.tables].into_iter().enumerate() {
        let Some(tables) = tables else { return Vec::new() };
        for (index, table) in tables.tables.iter().enumerate() {
            let name = tables.name_of(index);
            for row in &table.rows {
                let cells = cells(tables, table, row);
                let group = &mut groups.entry((name.clone(), key(table, &cells))).or_default()[version];
                group.rows.push((table, row));
                group.cells.push(cells);
            }
        }
    }
    let settings =
        [("tick_rate", old.model.tick_rate, new.model.tick_rate), ("version", old.model.version, new.model.version)];
    let settings = settings.into_iter().filter(|(_, was, now)| was != now).map(|(name, was, now)| ChangedCell {
        at: bt_sheets::settings::FILE.into(),
        table: "settings".into(),
        row: String::new(),
        column: Some(name.into()),
        was: Some(was.to_string()),
        now: Some(now.to_string()),
    });
    settings.chain(groups.iter().flat_map(|(name, [old, new])| changes(name, old, new))).collect()
}

fn cells<'a>(tables: &Tables, table: &'a Table, row: &Row) -> Cells<'a> {
    let own = table.columns.iter().zip(&row.values).enumerate().filter(|&(index, _)| !row.inherits(index));
    let texts = own.map(|(index, (column, value))| match tables.text(&column.ty, value) {
        text if text.is_empty() && row.base.is_some_and(|base| table.rows[base].values[index] != *value) => {
            (&*column.name, "-".into())
        }
        text => (&*column.name, text.into_owned()),
    });
    texts.filter(|(_, text)| !text.is_empty()).collect()
}

fn key(table: &Table, cells: &Cells) -> String {
    let columns = match table.role {
        Some(Role::Patterns) => vec!["tree", "id"],
        Some(Role::Trees) => vec!["tree"],
        _ => table.columns[..table.keys].iter().map(|column| &*column.name).collect(),
    };
    Vec::from_iter(columns.into_iter().filter_map(|column| Some(&**cells.get(column)?))).join(" ")
}

fn changes((table, row): &(String, String), old: &Group, new: &Group) -> Vec<ChangedCell> {
    let mut changes = Vec::new();
    let mut add = |(within, cells): (&Table, &Row), column: Option<&str>, was, now| {
        let at = within.location(cells, column.and_then(|name| within.column(name)).unwrap_or(0)).to_string();
        changes.push(ChangedCell {
            at,
            table: table.clone(),
            row: row.clone(),
            column: column.map(Into::into),
            was,
            now,
        });
    };
    let whole = |group: &Group, index: usize| {
        let columns = group.rows[index].0.columns.iter();
        let filled = columns.filter_map(|it| Some(format!("{} {}", it.name, group.cells[index].get(&*it.name)?)));
        Some(Vec::from_iter(filled).join(", "))
    };
    let stretches =
        capture_diff_slices(Algorithm::Myers, &old.cells, &new.cells).into_iter().map(|it| it.as_tag_tuple());
    for (_, before, after) in stretches.filter(|(tag, ..)| *tag != DiffTag::Equal) {
        let pairs = before.len().min(after.len());
        for (was, now) in before.clone().zip(after.clone()) {
            for &column in BTreeSet::from_iter(old.cells[was].keys().chain(new.cells[now].keys())) {
                let texts = [&old.cells[was], &new.cells[now]].map(|it| it.get(column).cloned().unwrap_or_default());
                // A cell that is now inherited or gone has no place in the new row.
                let (within, cells) = new.rows[now];
                let is_own = within.column(column).is_some_and(|index| !cells.inherits(index));
                if let [before, after] = texts
                    && before != after
                {
                    add(if is_own { new.rows[now] } else { old.rows[was] }, Some(column), Some(before), Some(after));
                }
            }
        }
        before.skip(pairs).for_each(|gone| add(old.rows[gone], None, whole(old, gone), None));
        after.skip(pairs).for_each(|added| add(new.rows[added], None, None, whole(new, added)));
    }
    changes
}
