//! Tests of all the emitters together.

mod formats;

use std::fs;

use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;

/// Loads a folder of these files.
pub fn load(files: &[(&str, impl AsRef<[u8]>)]) -> (Project, Diagnostics) {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let mut diagnostics = Diagnostics::default();
    (Project::load(folder.path(), &mut diagnostics), diagnostics)
}
