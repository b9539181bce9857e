//! `bt patch`.

use std::fs;
use std::path::{Path, PathBuf};

use super::check::Sheets;
use super::{Failure, say};
use crate::{emit, output};

#[derive(clap::Args)]
pub struct Patch {
    #[command(flatten)]
    sheets: Sheets,
    /// The file to write, such as `week12.btp`
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Patch {
    pub fn run(&self) -> Result<(), Failure> {
        let project = self.sheets.load()?;
        if project.inputs.iter().any(|input| same_file::is_same_file(input, &self.out).unwrap_or(false)) {
            return Err(Failure::Usage(format!("{} is one of the sheets", self.out.display())));
        }
        let bytes = emit::patch::emit(&project);
        replace(&self.out, &bytes).map_err(|cause| output::Error::io("write", &self.out, &cause))?;
        say(format_args!("{}: {} bytes", self.out.display(), bytes.len()));
        Ok(())
    }
}

/// A server that watches the file never sees half of it.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let staging = path.with_added_extension(format!("{}.tmp", std::process::id()));
    fs::write(&staging, bytes).and_then(|()| fs::rename(&staging, path)).inspect_err(|_| _ = fs::remove_file(&staging))
}
