//! `bt import`: BehaviorTree.CPP's XML becomes rows of `Trees`, with `code` rows for its leaves.

mod importer;
mod names;
mod nodes;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;
use importer::{Importer, Leaf, Sheets};
use names::Names;

use super::{Failure, fresh, say};
use crate::emit::File;

/// Elements, comments and the spaces between them.
const MAX_XML_NODES: u32 = 50_000;
/// The XML parser recurses, and a file may be nothing but nesting.
const STACK_PER_NODE: usize = 8 << 10;

#[derive(clap::Args)]
pub struct Import {
    /// Trees in BehaviorTree.CPP's format 4, or one bare node with its children
    file: PathBuf,
    /// The sheets folder that gets the new files
    #[arg(long, value_name = "DIR", default_value = "sheets")]
    out: PathBuf,
}

impl Import {
    pub fn run(&self) -> Result<(), Failure> {
        let unreadable = |cause| Failure::Usage(format!("can't read {}: {cause}", self.file.display()));
        let bytes = fs::read(&self.file).map_err(unreadable)?;
        let name = names::spell(&self.file.file_stem().unwrap_or_default().to_string_lossy());

        // Errors in those sheets are for `bt check` to report.
        let names = Names::beside(&Project::load(&self.out, &mut Diagnostics::default()).tables);

        let parser = thread::Builder::new().stack_size(MAX_XML_NODES as usize * STACK_PER_NODE);
        let sheets = thread::scope(|scope| {
            let parsing =
                parser.spawn_scoped(scope, || convert(&self.file, &bytes, &name, names)).map_err(unreadable)?;
            parsing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;

        let files = files(&sheets, &name);
        fresh::create(&self.out, &files)?;
        for file in files {
            say(format_args!("Wrote {}", self.out.join(file.path).display()));
        }
        let trees: Vec<_> = sheets.rows.iter().filter(|row| row.depth == 0).map(|row| row.tree.as_str()).collect();
        say(format_args!("A monster's `tree` cell can now name {}.", trees.join(", ")));
        if !(sheets.actions.is_empty() && sheets.conditions.is_empty()) {
            say("The game builds once each new `code` row is implemented in Rust, or has `frames` or `when` instead.");
        }
        Ok(())
    }
}

fn convert(file: &Path, bytes: &[u8], name: &str, names: Names) -> Result<Sheets, Failure> {
    let refuse = |fault: String| {
        say(format_args!("error: {}: {fault}", file.display()));
        Failure::Reported
    };
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(refuse("this is not UTF-8 text\nhelp: save it as UTF-8".into()));
    }
    let options = roxmltree::ParsingOptions { nodes_limit: MAX_XML_NODES, ..Default::default() };
    let document =
        roxmltree::Document::parse_with_options(&text, options).map_err(|fault| refuse(fault.to_string()))?;

    let (sheets, remarks) = Importer::run(&document, name, names);
    for remark in &remarks {
        let level = if remark.is_error { "error" } else { "warning" };
        say(format_args!("{level}: {}:{}: {}", file.display(), remark.line, remark.message));
    }
    if remarks.iter().any(|remark| remark.is_error) { Err(Failure::Reported) } else { Ok(sheets) }
}

/// Each is named `Table.name.csv`, and so adds its rows to the table of that name.
fn files(sheets: &Sheets, name: &str) -> Vec<File> {
    let trees =
        sheets.rows.iter().map(|row| [row.tree.clone(), row.depth.to_string(), row.node.into(), row.arg.clone()]);
    let mut files = vec![File::new(format!("Trees.{name}.csv"), csv(["tree", "depth", "node", "arg"], trees))];
    for (table, leaves) in [("Actions", &sheets.actions), ("Conditions", &sheets.conditions)] {
        if !leaves.is_empty() {
            let rows = leaves.iter().map(|Leaf { id, xml }| [id.clone(), "TRUE".into(), xml.clone()]);
            files.push(File::new(format!("{table}.{name}.csv"), csv(["id", "code", "#xml"], rows)));
        }
    }
    files
}

fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    // Excel needs the byte order mark to read UTF-8. The empty row is the place of descriptions.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in [header, [""; N]].map(|row| row.map(String::from)).into_iter().chain(rows) {
        writer.write_record(row).expect("writing to memory can't fail");
    }
    writer.into_inner().expect("writing to memory can't fail")
}
