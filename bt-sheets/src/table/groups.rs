//! Sorts tabs into tables, and gives each its settings.

use std::collections::HashSet;

use super::header::{self, typed};
use super::kind::Kind;
use super::{Role, stray};
use crate::copies;
use crate::diagnostic::Diagnostics;
use crate::grid::Grid;
use crate::settings::{Settings, TableSettings};

/// The tabs of one table.
pub struct Group {
    pub kind: Kind,
    pub book: Option<String>,
    pub name: String,
    pub tabs: Vec<(Grid, TableSettings)>,
}

/// The sections of `bt.toml` that may be about a tab, the most particular first. The last may be its workbook's.
pub fn section_names(book: Option<&str>, tab: &str) -> Vec<String> {
    let table = tab.split_once('.').filter(|_| Role::of_tab(tab).is_some()).map(|(table, _)| table.trim().to_owned());
    let names = [book.map(|book| format!("{book}.{tab}")), Some(tab.to_owned()), table, book.map(str::to_owned)];
    names.into_iter().flatten().collect()
}

/// In the order of their names, which is the same whether tabs are saved as files or in a workbook.
pub fn groups(mut grids: Vec<Grid>, settings: &Settings, diagnostics: &mut Diagnostics) -> Vec<Group> {
    grids.sort_by(|a, b| (&a.name, &a.book).cmp(&(&b.name, &b.book)));
    let tabs: HashSet<_> = grids.iter().map(|grid| (grid.book.clone(), grid.name.clone())).collect();
    let tab_names: HashSet<_> = tabs.iter().map(|(_, name)| name.as_str()).collect();
    let own_settings = |grid: &Grid| {
        let names = section_names(grid.book.as_deref(), &grid.name);
        // A section is for a whole workbook only if no tab has its name.
        let names = names.iter().filter(|&name| {
            Some(name) != grid.book.as_ref() || *name == grid.name || !tab_names.contains(name.as_str())
        });
        let own = names.filter_map(|name| settings.tables.get(name)).fold(TableSettings::default(), TableSettings::or);
        TableSettings { header: own.header, ..own.clone().or(&settings.every_table) }
    };
    let mut kept: Vec<_> = grids.into_iter().map(|grid| (own_settings(&grid), grid)).collect();
    kept.retain(|(own, _)| own.skip != Some(true));
    let monsters = Kind::Behavior(Role::Monsters, settings.version);
    let defines_behavior = kept.iter().any(|(_, grid)| {
        matches!(Role::of_tab(&grid.name), Some((Role::Monsters, _))) && has_columns(grid, monsters, &["tree"])
    });

    let mut groups: Vec<Group> = Vec::new();
    for (own, mut grid) in kept {
        let table = grid.name.split('.').next().unwrap_or_default().trim().to_owned();
        let is_vertical = own.vertical.unwrap_or_else(|| header::has_vertical_marker(&grid));
        let is_constants = table.eq_ignore_ascii_case("Constants")
            && (is_vertical || settings.version >= 2 && own.vertical.is_none() && header::has_constants(&grid));
        let is_enums = grid.name.eq_ignore_ascii_case("Enums") && has_columns(&grid, Kind::Enums, &["enum", "member"]);
        let (kind, book, name) = match Role::of_tab(&grid.name).filter(|_| defines_behavior) {
            Some((role, _)) => (Kind::Behavior(role, settings.version), None, table),
            None if is_constants => (Kind::Constants, None, table),
            None => (if is_enums { Kind::Enums } else { Kind::Plain }, grid.book.clone(), grid.name.clone()),
        };
        if kind == Kind::Plain {
            let original =
                copies::original(&grid.name).filter(|&name| tabs.contains(&(grid.book.clone(), name.to_owned())));
            let original = original.or_else(|| defines_behavior.then(|| stray::original(&grid)).flatten());
            if let Some(original) = original {
                diagnostics.push(copies::skipped(&grid.at.to_string(), original).warning_at(grid.at.clone()));
                continue;
            }
        }
        if is_constants || is_vertical && kind == Kind::Plain {
            grid.transpose();
        }
        let is_shared = kind.role().is_some() || kind == Kind::Constants;
        match is_shared.then(|| groups.iter_mut().find(|group| group.kind == kind)).flatten() {
            Some(group) => group.tabs.push((grid, own)),
            None => groups.push(Group { kind, book, name, tabs: vec![(grid, own)] }),
        }
    }
    groups
}

/// Whether the header has all these built-in columns.
fn has_columns(grid: &Grid, kind: Kind, columns: &[&str]) -> bool {
    let header = typed::find(grid.rows(), |name| kind.built_in(name).is_some()).map_or(&[][..], |found| found.row);
    let has = |name: &&str| header.iter().any(|cell| kind.built_in(typed::Parts::of(&cell.text).name) == Some(name));
    columns.iter().all(has)
}
