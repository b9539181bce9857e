//! Sorts tabs into tables, and merges those that define behavior.

use std::collections::{HashMap, HashSet};

use super::base::Bases;
use super::cell::Reader;
use super::enums::Enums;
use super::field::Field;
use super::layout::{Kind, Layout};
use super::rows::Tab;
use super::{Audience, Column, Role, Source, Table, Tables, size, stray};
use crate::diagnostic::{Diagnostics, Problem};
use crate::grid::Grid;
use crate::settings::Settings;

/// The tabs of one table.
struct Group {
    kind: Kind,
    book: Option<String>,
    name: String,
    grids: Vec<Grid>,
}

/// Reads every cell. What needs other rows or tables is left to [`link`](super::link()).
pub fn read(grids: Vec<Grid>, settings: &Settings, diagnostics: &mut Diagnostics) -> Tables {
    let mut groups = groups(grids, settings.version);
    // Other tables need the enums.
    groups.sort_by_key(|group| group.kind != Kind::Enums);

    let mut reader = Reader { tick_rate: settings.tick_rate, enums: Enums::default() };
    let mut tables = Vec::new();
    for group in groups {
        let mut found = Diagnostics::default();
        let table = read_table(&group, settings, &mut reader, &mut found);
        match (group.kind == Kind::Plain && found.has_errors()).then(|| stray::cause(&group.grids[0])).flatten() {
            Some(cause) => diagnostics.push(cause),
            None => diagnostics.append(found),
        }
        let Some(table) = table else { continue };
        if group.kind == Kind::Enums {
            reader.enums.declare(&table, diagnostics);
        }
        tables.push(table);
    }
    tables.sort_by(|a, b| (&a.book, &a.name).cmp(&(&b.book, &b.name)));
    Tables { tables, enums: reader.enums.into_list(), ..Tables::default() }
}

/// In the order of their names, which is the same whether tabs are saved as files or in a workbook.
fn groups(mut grids: Vec<Grid>, version: u32) -> Vec<Group> {
    grids.sort_by(|a, b| (&a.name, &a.book).cmp(&(&b.name, &b.book)));
    let defines_behavior = grids.iter().any(|grid| {
        matches!(Role::of_tab(&grid.name), Some((Role::Monsters, _)))
            && Kind::Behavior(Role::Monsters, version).finds(grid, &["tree"])
    });

    let mut groups: Vec<Group> = Vec::new();
    for grid in grids {
        let is_enums = grid.name.eq_ignore_ascii_case("Enums") && Kind::Enums.finds(&grid, &["enum", "member"]);
        let (kind, book, name) = match Role::of_tab(&grid.name).filter(|_| defines_behavior) {
            Some((role, name)) => (Kind::Behavior(role, version), None, name.to_owned()),
            None => (if is_enums { Kind::Enums } else { Kind::Plain }, grid.book.clone(), grid.name.clone()),
        };
        match kind.role().and_then(|_| groups.iter_mut().find(|group| group.kind == kind)) {
            Some(group) => group.grids.push(grid),
            None => groups.push(Group { kind, book, name, grids: vec![grid] }),
        }
    }
    groups
}

fn read_table(group: &Group, settings: &Settings, reader: &mut Reader, diagnostics: &mut Diagnostics) -> Option<Table> {
    let (book, name, role) = (group.book.clone(), group.name.clone(), group.kind.role());
    let keys = (group.kind != Kind::Enums && !matches!(role, Some(Role::Patterns | Role::Trees))).into();
    let mut table = Table { book, name, role, keys, is_vertical: false, sources: Vec::new(), columns: Vec::new(), rows: Vec::new() };
    let mut by_name = HashMap::new();
    let mut tabs = Vec::new();
    for grid in &group.grids {
        if let Some(layout) = Layout::new(grid, group.kind, reader, diagnostics) {
            tabs.push(add_tab(&mut table, &mut by_name, layout, diagnostics));
        }
    }

    if let Err(problem) = size::check(&table, &tabs) {
        diagnostics.push(problem.at(table.sources[0].tab.clone()));
        return None;
    }
    for source in &mut table.sources {
        source.columns.resize(table.columns.len(), None);
        for (column, position) in table.columns.iter_mut().zip(&source.columns) {
            column.optional |= position.is_none();
        }
    }
    let mut cleared = HashSet::new();
    for tab in &tabs {
        tab.read(&mut table, settings.description_row, &mut cleared, reader, diagnostics);
    }
    if group.kind.inherits() {
        let keys: Vec<_> = table.rows.iter().map(|row| tabs[row.source].key_text(row, reader)).collect();
        let bases = Bases::find(&mut table, &keys, diagnostics);
        if let Err(problem) = bases.inherit(&mut table, &cleared) {
            diagnostics.push(problem.at(table.sources[0].tab.clone()));
            return None;
        }
        for &row in &bases.order {
            tabs[table.rows[row].source].fill(&mut table, row, bases.of[row], &cleared, reader, diagnostics);
        }
    }
    (!tabs.is_empty()).then_some(table)
}

/// Adds a tab's columns to those of the tabs before it. Keys are one column whatever they are called.
fn add_tab<'a>(
    table: &mut Table,
    by_name: &mut HashMap<String, usize>,
    mut layout: Layout<'a>,
    diagnostics: &mut Diagnostics,
) -> Tab<'a> {
    let (tab, header_row) = (layout.grid.at.clone(), layout.header[0].row);
    let mut positions = vec![None; table.columns.len() + layout.fields.len()];
    let mut targets = Vec::new();
    for (index, field) in layout.fields.iter_mut().enumerate() {
        let name = if index == 0 { String::new() } else { field.column.name.clone() };
        let target = *by_name.entry(name).or_insert(table.columns.len());
        if target == table.columns.len() {
            table.columns.push(field.column.clone());
        } else if !merge(&mut table.columns[target], field) {
            let message =
                format!("`{}` has another type, `ref` or audience in {}", field.column.name, table.header(target));
            let problem = Problem::new(message, "give it the same header in every tab");
            diagnostics.push(problem.at(tab.with_cell(header_row, field.position)));
            field.is_broken = true;
        }
        positions[target] = Some(field.position);
        targets.push(target);
    }
    table.sources.push(Source { tab, header_row, columns: positions, descriptions: Vec::new() });
    Tab { layout, source: table.sources.len() - 1, targets }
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
