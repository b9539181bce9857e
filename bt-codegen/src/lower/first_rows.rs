//! Whether the row under a header is data or descriptions, where only its names and expressions can tell.
//!
//! Such rows refer to each other, so all are first taken for data. Those that are plainly descriptions are
//! dropped, and the rest are read again without them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::declare::{self, Declared, Rows};
use super::row::{Outcome, Reader, RowRef};
use super::{Shared, action, blackboard, node, pattern, stats};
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
        let mut needed = Needed::default();
        if with(Verdict::Data).count() < judged.len() {
            certain.into_iter().for_each(|row| needed.add(row));
        }
        let before = skipped.len();
        skipped.extend(with(Verdict::Descriptions).filter(|it| !needed.includes(it.row)).map(|it| it.row.at()));
        if skipped.len() == before {
            with(Verdict::Data).for_each(|it| needed.add(it.row));
            for unclear in with(Verdict::Unclear).filter(|it| !needed.includes(it.row) && !needed.continues(it.row)) {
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
    let Declared { model, names, tree_rows } = declared;
    let shared = &mut Shared::new(names, folder);
    let siblings: HashMap<_, _> = model.trees.iter().map(|tree| tree.name.as_str()).zip(tree_rows).rev().collect();
    let mut judge_one = |row: RowRef<'a>| {
        let mut faults = Diagnostics::default();
        let reader = &mut Reader::new(row, &mut faults);
        match row.table.role {
            Some(Role::Monsters) => drop(stats::tree(reader, names)),
            Some(Role::Blackboard) => {
                let (mut variable, _) =
                    blackboard::variable(reader, row.text("name").unwrap_or_default(), &model.enums);
                blackboard::default(reader, names, &mut variable);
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
        Judged { row, verdict, fault: faults.iter().chain(row.row.doubt.iter().flatten()).next().cloned() }
    };
    rows.iter().map(|&row| judge_one(row)).collect()
}

fn verdict(row: RowRef, outcomes: &[Outcome]) -> Verdict {
    let has = |outcome| outcomes.contains(&outcome);
    let other_faults = row.row.doubt.as_ref().map_or(0, Vec::len);
    if outcomes.is_empty() {
        // Only a name, such as that of an action that does nothing.
        let is_one_word = defined_name(row).is_some_and(|name| !name.contains(' '));
        if other_faults > 0 {
            Verdict::Descriptions
        } else if is_one_word {
            Verdict::Data
        } else {
            Verdict::Unclear
        }
    } else if outcomes.iter().all(|&outcome| outcome == Outcome::Sound) {
        Verdict::Data
    } else if has(Outcome::Sound) || has(Outcome::Slip) || (!has(Outcome::Prose) && outcomes.len() + other_faults == 1)
    {
        Verdict::Unclear
    } else {
        Verdict::Descriptions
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

/// Names that rows of data use and don't define. A row that defines one is data, whatever its faults: to skip it
/// would only move the error to the cells that use it.
#[derive(Default)]
struct Needed<'a> {
    used: HashSet<&'a str>,
    defined: HashSet<&'a str>,
    /// The tabs of `Patterns` and `Trees` in which a row continues the tree of the first.
    continued: HashSet<(Option<Role>, usize)>,
}

impl<'a> Needed<'a> {
    fn add(&mut self, row: RowRef<'a>) {
        const LABELS: [&str; 8] = ["id", "type", "scope", "node", "interrupt", "trigger", "clip", "cooldown_group"];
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

    fn includes(&self, row: RowRef) -> bool {
        defined_name(row).is_some_and(|name| self.used.contains(name) && !self.defined.contains(name))
    }

    fn continues(&self, row: RowRef) -> bool {
        self.continued.contains(&(row.table.role, row.row.source))
    }
}
