//! The commands of a game's binary, used from outside. `../../page` tests the page in a browser.

mod balance;
mod rust;
mod scenarios;
mod sim;
mod stale;
mod tune;
mod view;
mod why;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const BOSS: &str = "sheets/scenarios/Boss.csv";
const GUARD: &str = "sheets/scenarios/Guard.csv";

/// What a command printed, and its messages.
struct Said {
    out: String,
    messages: String,
}

/// Runs the game, which must end with `status`.
#[track_caller]
fn game(status: i32, arguments: &[&str]) -> Said {
    let output = Command::new(env!("CARGO_BIN_EXE_workbench-game")).args(arguments).output().unwrap();
    let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {out}{messages}");
    Said { out, messages }
}

/// A file in a folder with a space and Korean in its name.
struct Scratch {
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    fn new(name: &str, content: &str) -> Self {
        let folder = TempDir::with_prefix("내 작업 ").unwrap();
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        Self { path, _folder: folder }
    }

    fn argument(&self) -> &str {
        self.path.to_str().unwrap()
    }

    fn read(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

/// Column widths don't count.
#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    let squeezed = Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ");
    for part in parts {
        assert!(squeezed.contains(part), "no `{part}` in:\n{text}");
    }
}
