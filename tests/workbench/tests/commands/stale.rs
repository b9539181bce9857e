//! A binary that has been copied, or is older than its sheets.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::assert_mentions;

/// The binary and its sheets, side by side in another folder.
struct Copy(TempDir);

impl Copy {
    fn new() -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        // A file that one thread is writing can't be run while another thread forks.
        fs::hard_link(env!("CARGO_BIN_EXE_workbench-game"), folder.path().join("game.exe")).unwrap();
        for part in ["sheets", "sheets/scenarios"] {
            fs::create_dir(folder.path().join(part)).unwrap();
            for file in Path::new(part).read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file()) {
                fs::copy(&file, folder.path().join(&file)).unwrap();
            }
        }
        Self(folder)
    }

    fn edit(&self, file: &str, from: &str, to: &str) {
        let file = self.0.path().join(file);
        fs::write(&file, fs::read_to_string(&file).unwrap().replace(from, to)).unwrap();
    }

    #[track_caller]
    fn messages(&self, status: i32, arguments: &[&str]) -> String {
        let output = Command::new(self.0.path().join("game.exe")).args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn a_copy_tests_the_sheets_beside_it() {
    let copy = Copy::new();
    assert_eq!(copy.messages(0, &["test"]), "");
    copy.edit("sheets/scenarios/Boss.csv", "Roar", "Idle");
    assert_mentions(&copy.messages(1, &["test"]), &["expected `Idle` on tick 12"]);
}

#[test]
fn an_edit_since_the_build_fails_the_tests_and_is_a_warning_elsewhere() {
    for broken_or_not in ["Glow,9", "Glow,nine"] {
        let copy = Copy::new();
        copy.edit("sheets/Actions.csv", "Glow,", broken_or_not);
        assert_mentions(&copy.messages(1, &["test"]), &["error: the sheets in", "changed since this binary was built"]);
        assert_mentions(&copy.messages(0, &["sim", "--monster", "Boss"]), &["warning: the sheets in"]);
    }
}
