//! `bt import`: BehaviorTree.CPP's XML becomes rows of `Trees`, with `code` rows for its leaves.

mod controls;
mod declarations;
mod decorators;
mod kinds;
mod likeness;
mod names;
mod nodes;
mod ports;
mod remarks;
mod repair;
mod rows;
mod script;
mod subtrees;
mod tables;
mod trees;
mod xml;

use std::path::PathBuf;
use std::{fs, thread};

use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;

use self::names::Names;
use self::remarks::Remarks;
use super::{Failure, fresh, say};

/// The XML parser recurses, and a file may be nothing but nesting.
const STACK_PER_NODE: usize = 8 << 10;

#[derive(clap::Args)]
pub struct Import {
    /// Trees in BehaviorTree.CPP's format 3 or 4, or one bare node; further files may hold subtrees and node models
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The sheets folder that gets the new files
    #[arg(long, value_name = "DIR", default_value = "sheets")]
    out: PathBuf,
}

impl Import {
    pub fn run(&self) -> Result<(), Failure> {
        for file in &self.files {
            fs::read(file).map_err(|cause| Failure::Usage(format!("can't read {}: {cause}", file.display())))?;
        }
        let worker = thread::Builder::new().stack_size(xml::MAX_NODES as usize * STACK_PER_NODE);
        thread::scope(|scope| {
            let work =
                worker.spawn_scoped(scope, || self.import()).map_err(|cause| Failure::Usage(cause.to_string()))?;
            work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn import(&self) -> Result<(), Failure> {
        let name = names::spell(&self.files[0].file_stem().unwrap_or_default().to_string_lossy());
        // Errors in those sheets are for `bt check` to report.
        let names = Names::beside(&Project::load(&self.out, &mut Diagnostics::default()).tables);

        let mut remarks = Remarks::default();
        let documents = xml::read(&self.files, &mut remarks);
        let mut imported = trees::translate(&documents, &name, &names, remarks);
        let remarks = std::mem::take(&mut imported.sheets.remarks);
        let has_errors = remarks.has_errors();
        remarks.sorted().for_each(say);
        if has_errors {
            return Err(Failure::Reported);
        }

        let files = tables::files(&imported, &name);
        fresh::create(&self.out, &files)?;
        for file in files {
            say(format_args!("Wrote {}", self.out.join(file.path).display()));
        }
        let trees: Vec<_> = imported.trees.iter().map(|(name, _)| name.as_str()).collect();
        say(format_args!("A monster's `tree` cell can now name {}.", trees.join(", ")));
        if !imported.sheets.leaves.is_empty() {
            say("The game builds once each new `code` row is implemented in Rust, or has `frames` or `when` instead.");
        }
        if !imported.sheets.variables.is_empty() {
            say("All trees share the new variables. Their types are inferred, and each starts as 0 or false.");
        }
        Ok(())
    }
}
