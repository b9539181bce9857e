//! `view`: one HTML page about every monster.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::progress;
use crate::compare::Old;
use crate::failure::{Failure, say};
use crate::page::{self, Options};
use crate::workbench::Workbench;

#[derive(clap::Args)]
pub struct View {
    /// The page to write
    #[arg(long, value_name = "FILE", default_value = "view.html")]
    pub out: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

impl View {
    pub fn run(&self, workbench: &Workbench) -> Result<(), Failure> {
        let path = self.out.display();
        self.options.check()?;
        self.options.setup.monster(workbench)?;
        if self.out.is_file() && !may_replace(&self.out) {
            return Err(Failure::Usage(format!(
                "{path} is not a page that `view` wrote\nhelp: choose another `--out`, or remove it"
            )));
        }
        let old = self.options.against.as_ref().map(|old| Old::open(old, workbench)).transpose()?;
        // The old sheets aren't compiled, and both sides must stand in for the same Rust.
        let workbench = if old.is_some() { &workbench.interpreted() } else { workbench };

        let progress = progress(0, "fights");
        let (html, faults) = page::render(workbench, &self.options, old.as_ref(), &progress);
        progress.finish_and_clear();
        fs::write(&self.out, html).map_err(|error| Failure::Usage(format!("can't write {path}: {error}")))?;
        if faults.has_errors() {
            say(&format!("Wrote {path}, which shows these errors too.\n"));
            return Err(faults.into());
        }
        say(&format!("Wrote {path}. Open it in a browser."));
        Ok(())
    }
}

fn may_replace(file: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(file).and_then(|file| file.take(512).read_to_end(&mut head));
    read.is_ok() && (head.is_empty() || String::from_utf8_lossy(&head).contains(page::SIGNATURE))
}
