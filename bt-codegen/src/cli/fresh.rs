//! Writes files that are the user's from then on, never over anything.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Failure;
use crate::emit::File;
use crate::output;

/// Writes nothing if one of the files, or a folder that would hold them, is already in `root`.
pub fn create(root: &Path, files: &[File]) -> Result<(), Failure> {
    let entries: BTreeSet<_> = files.iter().filter_map(|file| file.path.split('/').next()).collect();
    let taken: Vec<_> = entries.into_iter().filter(|entry| root.join(entry).symlink_metadata().is_ok()).collect();
    if !taken.is_empty() {
        return Err(Failure::Usage(format!(
            "{} already has {}, and bt overwrites nothing\nhelp: move what is in the way, or name another folder",
            root.display(),
            taken.join(", ")
        )));
    }
    for file in files {
        let path = root.join(&file.path);
        create_file(&path, &file.contents).map_err(|cause| output::Error::io("create", &path, &cause))?;
    }
    Ok(())
}

fn create_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(contents)
}
