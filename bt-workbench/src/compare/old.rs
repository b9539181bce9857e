//! The sheets to compare with: a folder, or the same folder at a git revision.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use bt_sheets::diagnostic::{Diagnostics, Severity};
use bt_sheets::project::Project;
use tempfile::TempDir;

use crate::failure::{Failure, say};
use crate::workbench::Workbench;

pub struct Old {
    /// As it was typed.
    pub name: String,
    pub workbench: Workbench<'static>,
    /// A revision's files, whose scenarios may yet be read.
    _checkout: Option<TempDir>,
}

impl Old {
    pub fn open(old: &OsStr, new: &Workbench) -> Result<Self, Failure> {
        let (name, mut diagnostics) = (old.display().to_string(), Diagnostics::default());
        let (path, checkout) = if Path::new(old).exists() {
            (old.into(), None)
        } else {
            let unknown =
                |cause| Failure::Usage(format!("`{name}` is no folder, nor a git revision of the sheets\n{cause}"));
            let checkout = TempDir::new()?;
            (check_out(old, new, checkout.path()).map_err(unknown)?, Some(checkout))
        };
        let project = Project::load(&path, &mut diagnostics);
        if diagnostics.has_errors() {
            say(&format!("The sheets of `{name}` have errors, so there is nothing to compare with.\n"));
            let mut errors = Diagnostics::default();
            errors.extend(diagnostics.iter().filter(|it| it.severity == Severity::Error).cloned());
            return Err(errors.into());
        }
        Ok(Self { name, workbench: Workbench::new(project), _checkout: checkout })
    }
}

/// Writes the revision's sheets below `into`, and gives their path. The repository's own index stays as it is.
fn check_out(revision: &OsStr, new: &Workbench, into: &Path) -> Result<PathBuf, String> {
    let (index, tree) = (into.join("index"), into.join("tree"));
    let git = |arguments: &[&OsStr]| {
        let mut command = Command::new("git");
        command.arg("--literal-pathspecs").args(arguments).env("GIT_INDEX_FILE", &index);
        let output = command.current_dir(new.folder.join(".")).output().map_err(|it| format!("can't run git: {it}"))?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(format!("git: {}", text(&output.stderr))) }
    };
    let folder = tree.join(git(&["rev-parse", "--show-prefix"].map(OsStr::new))?);
    git(&["read-tree".as_ref(), "--end-of-options".as_ref(), revision])?;
    let prefix = format!("--prefix={}/", tree.display());
    let write = |file: &OsStr| git(&["checkout-index".as_ref(), prefix.as_ref(), "--".as_ref(), file]);
    // In a subfolder, `--all` is what lies below it.
    git(&["checkout-index", "--all", &prefix].map(OsStr::new))?;
    let sheets = new.file.as_ref().map_or(folder.clone(), |file| folder.join(file));
    if !sheets.exists() {
        return Err("the sheets are not in that revision".into());
    }
    // Clips may be anywhere in the repository. One that the revision lacks is an error of its cell.
    for input in Project::load(&sheets, &mut Diagnostics::default()).inputs {
        if let Ok(clip) = input.strip_prefix(&folder)
            && clip.components().any(|part| part == Component::ParentDir)
        {
            _ = write(clip.as_os_str());
        }
    }
    Ok(sheets)
}
