//! The list of an output folder's generated files: a version line, then sorted paths, so that it merges well.

use std::collections::BTreeSet;

use super::error::Error;
use super::folder::Folder;

pub const NAME: &str = ".bt-manifest";
const VERSION_LINE: &str = "bt-manifest 1";

pub fn read(folder: &Folder) -> Result<BTreeSet<String>, Error> {
    let Some(bytes) = folder.read(NAME)? else { return Ok(BTreeSet::new()) };
    let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
    let refuse = |fault: String| Err(Error(format!("{}: {fault}", folder.root().join(NAME).display())));

    let mut lines = text.lines().filter(|line| !line.is_empty());
    if lines.next() != Some(VERSION_LINE) {
        return refuse(format!(
            "the first line is not `{VERSION_LINE}`\nhelp: update bt, or delete this file and the generated ones"
        ));
    }
    match lines.clone().find(|line| !is_plain(line)) {
        Some(line) => refuse(format!(
            "`{line}` is not a file in this folder\nhelp: remove that line; in a merge, keep the paths of both sides"
        )),
        None => Ok(lines.map(str::to_owned).collect()),
    }
}

pub fn write(folder: &Folder, paths: &BTreeSet<String>) -> Result<(), Error> {
    let lines: String = paths.iter().flat_map(|path| [path, "\n"]).collect();
    folder.replace(NAME, format!("{VERSION_LINE}\n{lines}").as_bytes())
}

/// Whether the path names a file below the folder on every system, and not one of git's or of our bookkeeping.
pub fn is_plain(path: &str) -> bool {
    path.split('/').all(|part| {
        !part.is_empty()
            && !part.ends_with(['.', ' '])
            && !part.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c))
            && !part.eq_ignore_ascii_case(".git")
            && !part.starts_with(".bt-")
    })
}
