//! Brings a folder up to date with generated files, and touches nothing else in it.
//!
//! A manifest in the folder lists the files that are ours. It gains a path before the file is written and loses it
//! after the file is removed, so wherever a run is killed, the next one knows all that it may have left.

mod error;
mod folder;
mod manifest;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub use error::Error;
use folder::Folder;
pub use folder::LOCK;
use unicode_normalization::UnicodeNormalization;

use crate::emit::File;

/// Writes the files that changed, and removes those that an earlier call wrote and this one doesn't have.
///
/// Gives the paths of the files that it has added, changed or removed, unless the folder had none before.
pub fn write(root: &Path, files: &[File]) -> Result<Vec<String>, Error> {
    let wanted = distinct_paths(files)?;
    let folder = Folder::lock(root)?;
    let owned = manifest::read(&folder)?;
    let changed = changed_files(&folder, files, &owned)?;

    if !wanted.is_subset(&owned) {
        manifest::write(&folder, &(&owned | &wanted))?;
    }
    // Removal comes first: where letter case is ignored, the old `Items.cs` and a new `items.cs` are one file.
    for path in owned.difference(&wanted) {
        folder.remove(path)?;
    }
    for file in &changed {
        folder.replace(&file.path, &file.contents)?;
    }
    if !owned.is_subset(&wanted) {
        manifest::write(&folder, &wanted)?;
    }
    let paths = changed.iter().map(|file| &file.path).chain(owned.difference(&wanted));
    Ok(paths.filter(|_| !owned.is_empty()).cloned().collect())
}

/// Refuses an output folder inside the sheets folder, where its files would be read as sheets.
pub fn keep_apart(sheets: &Path, output: &Path) -> Result<(), Error> {
    if sheets.is_dir() && resolved(output).starts_with(resolved(sheets)) {
        return Err(Error(format!(
            "the output folder {} is inside the sheets folder {}, so what is generated would count as sheets\n\
             help: give the sheets a folder of their own",
            output.display(),
            sheets.display()
        )));
    }
    Ok(())
}

/// Refuses one folder for two targets, each of which would remove the other's files.
pub fn keep_distinct(first: &Path, second: &Path) -> Result<(), Error> {
    if resolved(first) == resolved(second) {
        return Err(Error(format!("two targets are written to {}\nhelp: give each its own folder", first.display())));
    }
    Ok(())
}

/// The path without links or `..`, whether or not it exists yet.
fn resolved(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let mut resolved = PathBuf::new();
    for part in path.components() {
        resolved.push(part);
        resolved = resolved.canonicalize().unwrap_or(resolved);
    }
    resolved
}

/// What Windows and macOS make of a path when they compare it with another.
fn folded(path: &str) -> String {
    path.nfc().collect::<String>().to_lowercase()
}

fn distinct_paths(files: &[File]) -> Result<BTreeSet<String>, Error> {
    let mut seen = HashMap::new();
    for File { path, .. } in files {
        if !manifest::is_plain(path) {
            return Err(Error(format!("`{path}` can't be a file name on every system\nhelp: rename its table")));
        }
        if let Some(other) = seen.insert(folded(path), path) {
            return Err(Error(format!("`{other}` and `{path}` are one file on Windows\nhelp: rename one table")));
        }
    }
    Ok(seen.into_values().cloned().collect())
}

/// The files to write, unless one of them would replace a file that isn't ours.
fn changed_files<'a>(folder: &Folder, files: &'a [File], owned: &BTreeSet<String>) -> Result<Vec<&'a File>, Error> {
    let spellings: HashMap<_, _> = owned.iter().map(|path| (folded(path), path)).collect();
    let mut changed = Vec::new();
    let mut foreign = String::new();
    for file in files {
        let Some(old) = folder.read(&file.path)? else {
            changed.push(file);
            continue;
        };
        let listed = owned.contains(&file.path);
        let respelt = !listed && spellings.get(&folded(&file.path)).is_some_and(|it| folder.is_same(it, &file.path));
        let differs = !says_the_same(&old, &file.contents);
        if respelt || (listed && differs) {
            changed.push(file);
        } else if differs {
            foreign += &format!("\n  {}", folder.root().join(&file.path).display());
        }
    }
    if foreign.is_empty() {
        return Ok(changed);
    }
    Err(Error(format!(
        "generated files would replace these, which {} doesn't list as written by bt:{foreign}\n\
         help: move or delete them, or generate into another folder",
        manifest::NAME
    )))
}

/// Git may check a text file out with CRLF, which is no reason to write it again.
fn says_the_same(old: &[u8], new: &[u8]) -> bool {
    let is_text = || !new.contains(&0);
    old == new || (is_text() && str::from_utf8(old).is_ok_and(|old| old.replace("\r\n", "\n").as_bytes() == new))
}
