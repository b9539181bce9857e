//! The first pass: the name and type of everything, so that rows can refer to each other in any order.

use std::collections::{HashMap, HashSet};

use bt_rules::model::{Body, Condition, Model, Monster, Step, Tree, Variable};

use super::row::{Reader, RowRef};
use super::slots::Slots;
use super::{action, blackboard, stats, timing};
use crate::diagnostic::{Diagnostics, Location, Severity};
use crate::formula::{Names, RAISE_VERSION, Refusal, Symbol, is_name};
use crate::settings::Settings;
use crate::table::{Role, Tables, Value};

/// The tree of a monster whose `tree` cell has an error.
pub(super) const UNKNOWN_TREE: usize = usize::MAX;

/// The rows of the tables that define behavior.
pub(super) struct Rows<'a> {
    pub monsters: Vec<RowRef<'a>>,
    pub variables: Vec<RowRef<'a>>,
    pub conditions: Vec<RowRef<'a>>,
    pub actions: Vec<RowRef<'a>>,
    pub patterns: Vec<RowRef<'a>>,
    pub nodes: Vec<RowRef<'a>>,
}

impl<'a> Rows<'a> {
    pub fn of(tables: &'a Tables, keep: impl Fn(RowRef) -> bool) -> Self {
        let rows = |role| {
            let rows = tables.with_role(role).into_iter();
            rows.flat_map(|table| table.rows.iter().map(move |row| RowRef { table, row }))
                .filter(|&row| keep(row))
                .collect()
        };
        Self {
            monsters: rows(Role::Monsters),
            variables: rows(Role::Blackboard),
            conditions: rows(Role::Conditions),
            actions: rows(Role::Actions),
            patterns: rows(Role::Patterns),
            nodes: rows(Role::Trees),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = RowRef<'a>> {
        let Self { monsters, variables, conditions, actions, patterns, nodes } = self;
        [monsters, variables, conditions, actions, patterns, nodes].into_iter().flatten().copied()
    }
}

pub(super) struct Declared<'a> {
    /// With no actions, and nothing that a formula or a reference gives.
    pub model: Model,
    pub names: Names,
    pub slots: Slots,
    /// For each tree, its rows of `Patterns` or `Trees`.
    pub tree_rows: Vec<Vec<RowRef<'a>>>,
}

pub(super) fn all<'a>(
    rows: &Rows<'a>,
    tables: &Tables,
    settings: &Settings,
    diagnostics: &mut Diagnostics,
) -> Declared<'a> {
    let (version, tick_rate) = (settings.version, settings.tick_rate);
    let mut model = Model { version, tick_rate, enums: tables.enums.clone(), ..Model::default() };
    let columns = tables.with_role(Role::Monsters).map(stats::Columns::of).unwrap_or_default();
    model.stats = columns.stats();
    for &row in &rows.monsters {
        let key = tables.text(&row.table.columns[0].ty, &row.row.values[0]).into_owned();
        let (name, stats) = (stats::title(row), columns.values(row));
        model.monsters.push(Monster { key, at: row.at(), name, base: row.row.base, tree: UNKNOWN_TREE, stats });
    }
    let constants = tables.constants().map(stats::Columns::of_constants).unwrap_or_default();
    if let Some((table, [row])) = tables.constants().map(|table| (table, &table.rows[..])) {
        let values = constants.stats().into_iter().zip(constants.values(RowRef { table, row }));
        model.constants = values.filter_map(|(it, value)| Some((it.name, value?))).collect();
    }
    let action_columns = tables.with_role(Role::Actions).into_iter().flat_map(|table| &table.columns);
    model.action_columns = action_columns.filter(|it| action::is_amount(it)).map(|it| it.name.clone()).collect();
    let mut untyped = Vec::new();
    for &row in &rows.variables {
        let reader = &mut Reader::new(row, diagnostics);
        let name = symbol_name(reader, "name");
        let (variable, is_typed) = blackboard::variable(reader, name, &model);
        untyped.extend((!is_typed).then_some(name));
        model.variables.push(variable);
    }
    model.variables.extend(flags(&rows.actions));
    model.variables.extend((version >= 2).then(blackboard::pack_size));
    for &row in &rows.conditions {
        let name = symbol_name(&mut Reader::new(row, diagnostics), "id");
        model.conditions.push(Condition { name: name.to_owned(), at: row.cell("id"), when: None });
    }
    let mut names = Names::of(&model);
    names.symbols.extend(untyped.into_iter().map(|name| (name.to_owned(), Symbol::Broken)));
    columns.annotate(&mut names);
    constants.annotate(&mut names);
    if version < 2 {
        note_names_of_version_2(tables, &rows.actions, &mut names);
    }

    let mut declared = Declared { model, names, slots: Slots::default(), tree_rows: Vec::new() };
    for (index, &row) in rows.actions.iter().enumerate() {
        Reader::new(row, diagnostics).require("id", "the action's name");
        if let Some(name) = row.text("id") {
            declared.names.behaviors.entry(name.to_owned()).or_insert(Step::Action(index));
        }
    }
    for rows in [&rows.patterns, &rows.nodes] {
        declared.add_trees(rows);
    }
    for (name, path) in &settings.rust_trees {
        declared.add_tree(name, Location::file("bt.toml"), Body::Rust(path.clone()));
    }
    declared.slots = Slots::declare(tables, &rows.monsters, rows.actions.len(), &mut declared.names);
    declared
}

/// A variable for each name in the `flags` column.
fn flags(actions: &[RowRef]) -> Vec<Variable> {
    let (mut seen, mut flags) = (HashSet::new(), Vec::new());
    for row in actions {
        let new = row.text("flags").into_iter().flat_map(timing::flag_names).filter(|&name| seen.insert(name));
        flags.extend(new.map(|name| blackboard::flag(name, row.cell("flags"))));
    }
    flags
}

/// Lets an expression that reads a constant or a flag be told why it can't.
fn note_names_of_version_2(tables: &Tables, actions: &[RowRef], names: &mut Names) {
    let constants = tables.tables.iter().filter(|table| table.name.eq_ignore_ascii_case("Constants"));
    let constants = constants.flat_map(|table| &table.rows).filter_map(|row| row.values.first());
    let cells = constants.map(|it| (it, "constants")).chain(actions.iter().map(|row| (row.value("flags"), "flags")));
    for (cell, what) in cells {
        let Value::Text(text) = cell else { continue };
        for name in timing::flag_names(text) {
            let refusal = || Refusal { why: format!("version 1 has no {what}"), help: RAISE_VERSION };
            names.symbols.entry(name.to_owned()).or_insert_with(|| Symbol::Unreadable(refusal()));
        }
    }
}

/// Whether an error has kept out a whole workbook, or a tab or file named after a table that defines behavior.
pub(super) fn may_lack_rows(tables: &Tables, diagnostics: &Diagnostics) -> bool {
    let read: HashSet<_> = tables.tables.iter().flat_map(|table| &table.sources).map(|source| &source.tab).collect();
    let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error);
    errors.map(|error| Location { cell: None, ..error.at.clone() }).filter(|tab| !read.contains(tab)).any(|lost| {
        let name = lost.tab.as_deref().unwrap_or(&lost.file).to_lowercase();
        let is_workbook = lost.tab.is_none() && ![".csv", ".tsv", ".toml"].iter().any(|text| name.ends_with(text));
        is_workbook || Role::ALL.iter().any(|role| name.contains(&format!("{role:?}").to_lowercase()))
    })
}

fn symbol_name<'a>(reader: &mut Reader<'a, '_>, column: &str) -> &'a str {
    reader.require(column, "a name for expressions to use");
    let name = reader.row.text(column).unwrap_or_default();
    if !name.is_empty() && !is_name(name) {
        let help = "use letters, digits and `_`, and none of `and`, `or`, `not`, `true` and `false`";
        reader.error(column, format!("an expression couldn't read `{name}` as one name"), help);
    }
    name
}

impl<'a> Declared<'a> {
    /// A name that is taken stays with its first owner, and a check reports the second.
    fn add_tree(&mut self, name: &str, at: Location, body: Body) -> usize {
        let index = self.model.trees.len();
        self.names.behaviors.entry(name.to_owned()).or_insert(Step::Tree(index));
        self.model.trees.push(Tree {
            name: name.to_owned(),
            at,
            body,
            slots: Vec::new(),
            origin: self.model.trees.len(),
        });
        self.tree_rows.push(Vec::new());
        index
    }

    fn add_trees(&mut self, rows: &[RowRef<'a>]) {
        let mut indices = HashMap::new();
        for &row in rows {
            let Some(name) = row.text("tree") else { continue };
            let index = *indices
                .entry(name)
                .or_insert_with(|| self.add_tree(name, row.cell("tree"), Body::Patterns(Vec::new())));
            self.tree_rows[index].push(row);
        }
    }
}
