//! Sheets that define behavior, and the model or the messages that they give.

mod actions;
mod bases;
mod errors;
mod expressions;
mod first_rows;
mod limits;
mod manual;
mod properties;
mod slots;
mod stalls;
mod version_1;
mod version_2;
mod warnings;

use std::collections::BTreeMap;
use std::fs;

use bt_rules::model::Model;
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;

/// A small sound game, whose files a test replaces. Cells are separated by `¦`, so that commas need no quotes.
#[derive(Clone)]
struct Game(BTreeMap<String, String>);

impl Game {
    fn empty() -> Self {
        Self(BTreeMap::new())
    }

    fn new() -> Self {
        Self::empty()
            .table("Enums", "enum : string¦member : string¦value : int\nPhase¦Calm¦0\nPhase¦Angry¦5")
            .table("Monsters", "id : string¦max_hp : int¦reach : float¦tree\nOgre¦1000¦2.5¦Fight")
            .table(
                "Blackboard",
                "name¦type¦default¦scope\nhp¦int¦max_hp\n거리¦float¦20\nhit¦bool¦¦signal\nphase¦Enum<Phase>",
            )
            .table("Actions", "id¦frames¦min_frames\nSlam¦20¦12\nIdle")
            .table("Patterns", "tree¦id¦priority¦steps\nFight¦Attack¦1¦Slam")
    }

    fn version_2(self) -> Self {
        self.file("bt.toml", "version = 2")
    }

    fn file(mut self, name: &str, text: &str) -> Self {
        self.0.insert(name.to_owned(), text.to_owned());
        self
    }

    fn table(self, name: &str, rows: &str) -> Self {
        let cell = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\"").replace('↵', "\n"));
        let lines: Vec<_> = rows.lines().map(|row| row.split('¦').map(cell).collect::<Vec<_>>().join(",")).collect();
        self.file(&format!("{name}.csv"), &lines.join("\n"))
    }

    /// Makes `Fight` a tree of `node arg` lines, indented by one space for each level.
    fn tree(mut self, outline: &str) -> Self {
        self.0.remove("Patterns.csv");
        self.table("Trees", &format!("tree¦depth¦node¦arg\n{}", tree_rows("Fight", outline)))
    }

    fn load(&self) -> (Project, Diagnostics) {
        let folder = tempfile::tempdir().unwrap();
        self.0.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut diagnostics = Diagnostics::default();
        (Project::load(folder.path(), &mut diagnostics), diagnostics)
    }

    #[track_caller]
    fn model(&self) -> Model {
        let (project, diagnostics) = self.load();
        project.model.unwrap_or_else(|| panic!("{diagnostics}"))
    }

    /// Asserts that the errors are exactly these, each given by its cell and a part of its text.
    #[track_caller]
    fn errors(&self, expected: &[(&str, &str)]) {
        self.reports(expected, |report| report.starts_with("error"));
    }

    /// The same for all reports, except those of the parts that a test leaves unused.
    #[track_caller]
    fn warnings(&self, expected: &[(&str, &str)]) {
        self.model();
        self.reports(expected, |report| !report.contains("never used"));
    }

    #[track_caller]
    fn reports(&self, expected: &[(&str, &str)], counts: fn(&str) -> bool) {
        let text = self.load().1.to_string();
        let reports: Vec<_> = text.split("\n\n").filter(|report| !report.is_empty() && counts(report)).collect();
        let is = |report: &str, (cell, part): (&str, &str)| {
            report.contains(&format!("--> {}\n", cell.replace('!', ".csv!"))) && report.contains(part)
        };
        let agree = reports.len() == expected.len() && reports.iter().zip(expected).all(|(it, &wanted)| is(it, wanted));
        assert!(agree, "expected {expected:?}, but got:\n{}", reports.join("\n\n"));
    }
}

fn tree_rows(name: &str, outline: &str) -> String {
    let row = |line: &str| {
        let (node, arg) = line.trim_start().split_once(' ').unwrap_or((line.trim_start(), ""));
        format!("{name}¦{}¦{node}¦{arg}\n", line.len() - line.trim_start().len())
    };
    outline.lines().map(row).collect()
}
