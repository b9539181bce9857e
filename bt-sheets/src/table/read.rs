//! Reads every tab into its table.

use std::collections::HashSet;

use super::base::Bases;
use super::cell::Reader;
use super::csharp::CSharpEnums;
use super::enums::Enums;
use super::groups::{self, Group};
use super::header::{self, Rules};
use super::kind::Kind;
use super::layout::Layout;
use super::merge::{self, Merger};
use super::rows::{Cleared, Tab};
use super::{Table, Tables, stray};
use crate::diagnostic::{Diagnostic, Diagnostics, Location, Problem, Severity, suggest};
use crate::grid::Grid;
use crate::settings::{self, Settings, TableSettings, TypesFrom, advice};

/// Reads every cell. What needs other rows or tables is left to [`link`](super::link()).
pub fn read(grids: Vec<Grid>, settings: &Settings, csharp: &CSharpEnums, diagnostics: &mut Diagnostics) -> Tables {
    let mut reader =
        Reader { version: settings.version, tick_rate: settings.tick_rate, enums: Enums::new(&grids, settings) };
    let groups = groups::groups(grids, settings, diagnostics);
    let defines_behavior = groups.iter().any(|group| group.kind.role().is_some());
    let mut folder =
        Folder { settings, defines_behavior, tables: Vec::new(), headless: Vec::new(), typed: HashSet::new() };

    // Other tables need the enums.
    let (enums, others): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.kind == Kind::Enums);
    enums.into_iter().for_each(|group| folder.add(&group, &mut reader, diagnostics));
    folder.tables.iter().for_each(|table| reader.enums.declare(table, diagnostics));
    let external_enums = reader.enums.adopt(csharp, diagnostics);
    others.into_iter().for_each(|group| folder.add(&group, &mut reader, diagnostics));

    let mut tables = folder.finish(diagnostics);
    tables.sort_by(|a, b| (&a.book, &a.name).cmp(&(&b.book, &b.name)));
    Tables { tables, enums: reader.enums.into_list(), external_enums }
}

struct Folder<'a> {
    settings: &'a Settings,
    defines_behavior: bool,
    tables: Vec<Table>,
    /// The tabs that have no header: the names that a `ref` may know each by, and its warning.
    headless: Vec<(Vec<String>, Diagnostic)>,
    /// Each section of `bt.toml` that a tab was read by, with no column and with each of the tab's.
    typed: HashSet<(String, Option<String>)>,
}

impl Folder<'_> {
    fn add(&mut self, group: &Group, reader: &mut Reader, diagnostics: &mut Diagnostics) {
        if group.kind == Kind::Constants {
            let parts = group.tabs.chunks(1).filter_map(|tab| self.read(group, tab, reader, diagnostics));
            let constants = parts.reduce(merge::side_by_side);
            return self.tables.extend(constants);
        }
        let (mut found, headless) = (Diagnostics::default(), self.headless.len());
        let table = self.read(group, &group.tabs, reader, &mut found);
        if group.kind == Kind::Plain {
            let grid = &group.tabs[0].0;
            if table.is_some() && !found.has_errors() {
                found.extend(self.defines_behavior.then(|| stray::look_alike(grid)).flatten());
            } else if let Some(cause) = stray::cause(grid, self.defines_behavior) {
                self.headless.truncate(headless);
                found = Diagnostics::default();
                found.push(cause);
            }
        }
        diagnostics.append(found);
        self.tables.extend(table);
    }

    fn read(
        &mut self,
        group: &Group,
        grids: &[(Grid, TableSettings)],
        reader: &mut Reader,
        diagnostics: &mut Diagnostics,
    ) -> Option<Table> {
        let Settings { version, description_row, ref every_table, .. } = *self.settings;
        let mut merger = Merger::new(group);
        let mut found = Diagnostics::default();
        let mut is_unsure = false;
        for (grid, table) in grids {
            let allows_names = table.header.or(every_table.header) == Some(TypesFrom::Cells);
            let rules = Rules { kind: group.kind, version, description_row, table, allows_names };
            let Some(header) = header::find(grid, rules).filter(|header| !header.is_unsure || version < 2) else {
                self.note_headless(grid, group.kind);
                continue;
            };
            is_unsure = header.is_unsure && group.kind == Kind::Plain;
            self.note_columns(grid, table, &header);
            if let Some(layout) = Layout::new(grid, header, rules, reader, &mut found) {
                merger.add(layout, &mut found);
            }
        }
        let table = merger.finish(&mut found).and_then(|(table, tabs)| fill(table, &tabs, reader, &mut found));
        if is_unsure && found.has_errors() {
            self.note_headless(&grids[0].0, group.kind);
            return None;
        }
        diagnostics.append(found);
        table
    }

    fn note_headless(&mut self, grid: &Grid, kind: Kind) {
        let Some(first) = grid.cells.iter().find(|cell| !cell.is_blank() && !cell.is_comment()) else { return };
        let names = groups::section_names(grid.book.as_deref(), &grid.name);
        let line = if header::looks_vertical(grid) { "vertical = true" } else { r#"header = "names""# };
        let help = format!(
            "write each header with its type, as in `price : int`, or, {}; if it holds notes, start its name with `#`",
            advice(&grid.name, line)
        );
        let problem = Problem::new(format!("`{}` has no header with types", grid.name), help);
        let mut warning = problem.warning_at(grid.location(first)).quote(&first.text);
        let is_listed =
            names.iter().take(1 + usize::from(grid.book.is_some())).any(|name| self.settings.tables.contains_key(name));
        if is_listed || kind != Kind::Plain {
            warning.severity = Severity::Error;
        }
        self.headless.push((names, warning));
    }

    fn note_columns(&mut self, grid: &Grid, table: &TableSettings, header: &header::Header) {
        if table.types.is_empty() {
            return;
        }
        for section in groups::section_names(grid.book.as_deref(), &grid.name) {
            let names = header
                .headings
                .iter()
                .flat_map(|it| [it.name, it.name.split(['[', '#', '&', '@']).next().unwrap_or_default().trim()]);
            self.typed.extend(names.map(Some).chain([None]).map(|name| (section.clone(), name.map(str::to_owned))));
        }
    }

    fn finish(mut self, diagnostics: &mut Diagnostics) -> Vec<Table> {
        for (section, own) in
            self.settings.tables.iter().filter(|(name, _)| self.typed.contains(&((*name).clone(), None)))
        {
            for column in
                own.types.keys().filter(|&column| !self.typed.contains(&(section.clone(), Some(column.clone()))))
            {
                let mut known: Vec<_> =
                    self.typed.iter().filter(|it| it.0 == *section).filter_map(|it| it.1.as_deref()).collect();
                known.sort_unstable();
                let help = suggest(column, known, "name each column in `types` as its header does");
                diagnostics.push(
                    Problem::new(format!("`{section}` has no column `{column}`"), help)
                        .at(Location::file(settings::FILE)),
                );
            }
        }

        let read: HashSet<_> = self.tables.iter().flat_map(|table| [table.name.clone(), table.full_name()]).collect();
        let lost: HashSet<_> =
            self.headless.iter().flat_map(|(names, _)| names).filter(|name| !read.contains(*name)).collect();
        // Such a reference needs no error of its own.
        let columns = self.tables.iter_mut().flat_map(|table| &mut table.columns);
        let wanted: HashSet<_> =
            columns.filter_map(|column| column.referent.take_if(|name| lost.contains(name))).collect();
        for (names, mut diagnostic) in self.headless {
            if self.tables.is_empty() || names.iter().any(|name| wanted.contains(name)) {
                diagnostic.severity = Severity::Error;
            } else if diagnostic.severity == Severity::Warning {
                diagnostic.message += ", so it is taken for notes and skipped";
            }
            diagnostics.push(diagnostic);
        }
        self.tables
    }
}

/// Reads the rows of a table's tabs, and then what they take from their bases.
fn fill(mut table: Table, tabs: &[Tab], reader: &mut Reader, diagnostics: &mut Diagnostics) -> Option<Table> {
    let at = table.sources[0].tab.clone();
    let mut cleared = Cleared::new();
    tabs.iter().for_each(|tab| tab.read(&mut table, &mut cleared, reader, diagnostics));
    if tabs[0].layout.rules.kind.inherits() {
        let keys: Vec<_> = table.rows.iter().map(|row| tabs[row.source].key_text(row, reader)).collect();
        let bases = Bases::find(&mut table, &keys, diagnostics);
        bases.inherit(&mut table, &cleared).map_err(|problem| diagnostics.push(problem.at(at))).ok()?;
        for &row in &bases.order {
            tabs[table.rows[row].source].fill(&mut table, row, bases.of[row], &cleared, reader, diagnostics);
        }
    }
    Some(table)
}
