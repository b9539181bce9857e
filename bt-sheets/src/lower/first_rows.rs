//! Whether the row under a header is data or descriptions, where only its names and expressions can tell.
//!
//! Such rows refer to each other, so all are first taken for data. Those that are plainly descriptions are
//! dropped, and the rest are read again without them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::declare::{self, Declared, Rows};
use super::row::{Outcome, Reader, RowRef};
use super::shared::Shared;
use super::{action, blackboard, node, pattern, stats};
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::settings::Settings;
use crate::table::{Role, Tables, Value};

/// Keeps or removes every row that is in doubt. Clips are relative to `folder`.
pub(crate) fn settle_first_rows(
    tables: &mut Tables,
    settings: &Settings,
    folder: &Path,
    diagnostics: &mut Diagnostics,
) {
    let skipped = descriptions(tables, settings, folder, diagnostics);
    for table in &mut tables.tables {
        for index in (0..table.rows.len()).rev() {
            if table.rows[index].doubt.is_some() {
                let is_data = !skipped.contains(&table.location(&table.rows[index], 0));
                table.settle(index, is_data, diagnostics);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Data,
    /// Some of it could be data.
    Unclear,
    Descriptions,
}

/// The key cells of the rows to skip.
fn descriptions(
    tables: &Tables,
    settings: &Settings,
    folder: &Path,
    diagnostics: &mut Diagnostics,
) -> HashSet<Location> {
    let mut skipped = HashSet::new();
    loop {
        let rows = Rows::of(tables, |row| row.row.doubt.is_none() || !skipped.contains(&row.at()));
        let (doubtful, certain): (Vec<_>, Vec<_>) = rows.all().partition(|row| row.row.doubt.is_some());
        if doubtful.is_empty() {
            return skipped;
        }
        let judged = judge(&doubtful, &declare::all(&rows, tables, settings, &mut Diagnostics::default()), folder);
        let with = |wanted| judged.iter().filter(move |it| it.verdict == wanted);
        let mut dependencies = Dependencies::default();
        if with(Verdict::Data).count() < judged.len() {
            certain.into_iter().for_each(|row| dependencies.add(row));
        }
        let before = skipped.len();
        skipped.extend(with(Verdict::Descriptions).filter(|it| !dependencies.knows(it.row)).map(|it| it.row.at()));
        if skipped.len() == before {
            for unclear in dependencies.unneeded(judged.iter().collect()) {
                skipped.insert(unclear.row.at());
                diagnostics.push(unclear.warning());
            }
            return skipped;
        }
    }
}

struct Judged<'a> {
    row: RowRef<'a>,
    verdict: Verdict,
    /// What would be reported first if it were data.
    fault: Option<Diagnostic>,
}

impl Judged<'_> {
    fn warning(&self) -> Diagnostic {
        let skipped = format!("row {} was taken for descriptions and skipped", self.row.row.number + 1);
        let silence = "if it holds descriptions, start its first cell with `#`";
        let Some(fault) = self.fault.clone() else {
            let help = format!("if it is data, put an empty row above it; {silence}");
            return Diagnostic::warning(self.row.at(), skipped).help(help);
        };
        let help = format!("{}; {silence}", fault.help.as_deref().unwrap_or("if the row is data, correct this cell"));
        let warning = Diagnostic::warning(fault.at, format!("{skipped}, because {}", fault.message));
        Diagnostic { quote: fault.quote, ..warning.help(help) }
    }
}

fn judge<'a>(rows: &[RowRef<'a>], declared: &Declared, folder: &Path) -> Vec<Judged<'a>> {
    let Declared { model, names, tree_rows, .. } = declared;
    let shared = &mut Shared::new(names, folder);
    let siblings: HashMap<_, _> = model.trees.iter().map(|tree| tree.name.as_str()).zip(tree_rows).rev().collect();
    let mut judge_one = |row: RowRef<'a>| {
        let mut faults = Diagnostics::default();
        let reader = &mut Reader::new(row, &mut faults);
        match row.table.role {
            Some(Role::Monsters) => drop(stats::tree(reader, names)),
            Some(Role::Blackboard) => {
                let (mut variable, _) = blackboard::variable(reader, row.text("name").unwrap_or_default(), model);
                blackboard::formulas(reader, names, &mut variable);
            }
            Some(Role::Conditions) => drop(blackboard::condition(reader, names)),
            Some(Role::Actions) => drop(action::read(reader, shared)),
            Some(Role::Patterns) => {
                let ids = row.text("tree").and_then(|tree| siblings.get(tree)).map(|rows| pattern::ids(rows));
                pattern::read(reader, &ids.unwrap_or_default(), shared);
            }
            Some(Role::Trees) | None => drop((reader.int(names, "depth"), node::read(reader, names))),
        }
        let verdict = verdict(row, &reader.outcomes);
        let leftmost = faults.iter().min_by_key(|fault| &fault.at);
        Judged { row, verdict, fault: leftmost.or(row.row.doubt.iter().flatten().next()).cloned() }
    };
    rows.iter().map(|&row| judge_one(row)).collect()
}

fn verdict(row: RowRef, outcomes: &[Outcome]) -> Verdict {
    let has = |outcome| outcomes.contains(&outcome);
    let is_of_filled_cell = |fault: &&Diagnostic| fault.quote.as_ref().is_some_and(|(text, _)| !text.is_empty());
    let other_words = row.row.doubt.iter().flatten().filter(is_of_filled_cell).count();
    // Nothing names a monster, so nothing would miss one whose tree has yet to be written.
    let is_lone_monster = row.table.role == Some(Role::Monsters) && outcomes == [Outcome::Word] && other_words == 0;
    match outcomes {
        [] if other_words > 0 => Verdict::Descriptions,
        // Only a name, such as that of an action that does nothing.
        [] if defined_name(row).is_none_or(|name| name.contains(' ')) => Verdict::Unclear,
        _ if outcomes.iter().all(|&outcome| outcome == Outcome::Sound) => Verdict::Data,
        _ if has(Outcome::Answer) => Verdict::Data,
        _ if has(Outcome::Sound) || has(Outcome::Slip) || is_lone_monster => Verdict::Unclear,
        _ => Verdict::Descriptions,
    }
}

/// The column that holds the name by which other rows know a row.
fn defining_column(row: RowRef) -> Option<&'static str> {
    match row.table.role? {
        Role::Monsters => None,
        Role::Blackboard => Some("name"),
        Role::Conditions | Role::Actions => Some("id"),
        Role::Patterns | Role::Trees => Some("tree"),
    }
}

fn defined_name(row: RowRef<'_>) -> Option<&str> {
    row.text(defining_column(row)?)
}

/// What the rows that are known to be data depend on.
#[derive(Default)]
struct Dependencies<'a> {
    used: HashSet<&'a str>,
    defined: HashSet<&'a str>,
    /// The tabs of `Patterns` and `Trees` in which a row continues the tree of the first.
    continued: HashSet<(Option<Role>, usize)>,
}

impl<'a> Dependencies<'a> {
    fn add(&mut self, row: RowRef<'a>) {
        const LABELS: [&str; 9] =
            ["id", "type", "scope", "node", "interrupt", "trigger", "clip", "cooldown_group", "flags"];
        self.defined.extend(defined_name(row));
        if !row.table.is_keyed() && !row.has("tree") {
            self.continued.insert((row.table.role, row.row.source));
        }
        for (column, value) in row.table.columns.iter().zip(&row.row.values) {
            if let (true, Value::Text(text)) = (column.built_in && !LABELS.contains(&column.name.as_str()), value) {
                self.used.extend(text.split([',', ';', '\n']).map(str::trim));
                self.used.extend(text.split(|c| !unicode_ident::is_xid_continue(c)));
            }
        }
    }

    /// Adds the rows that are data or are needed, and so on for what those need. The rest are left.
    fn unneeded<'j>(&mut self, mut rows: Vec<&'j Judged<'a>>) -> Vec<&'j Judged<'a>> {
        loop {
            let data: Vec<_> = rows.extract_if(.., |it| it.verdict == Verdict::Data || self.needs(it.row)).collect();
            if data.is_empty() {
                return rows;
            }
            data.into_iter().for_each(|it| self.add(it.row));
        }
    }

    fn knows(&self, row: RowRef) -> bool {
        defined_name(row).is_some_and(|name| self.used.contains(name))
    }

    /// Whether to skip a row would only move its errors to the rows that depend on it.
    fn needs(&self, row: RowRef) -> bool {
        defined_name(row).is_some_and(|name| self.used.contains(name) && !self.defined.contains(name))
            || self.continued.contains(&(row.table.role, row.row.source))
    }
}
