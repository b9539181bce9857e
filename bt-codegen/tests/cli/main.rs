//! The `bt` command and the build script's API, used from outside.

mod build_script;
mod commands;
mod import;
mod killed;
mod new;
#[cfg(unix)]
mod watch;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// This project's checkout.
const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const ITEMS: &str = "id : int,price : int\n1,10\n2,20\n";
const BAD_ITEMS: &str = "id : int,price : int\n1,10\n2,twenty\n";

/// A folder to work in, with a space and Korean in its path.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::with_prefix("내 작업 ").unwrap());
        files.iter().for_each(|(path, text)| desk.write(path, text));
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Every file below a folder.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.path(folder);
        let paths = walkdir::WalkDir::new(&root).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let entry = |path: &Path| (path.strip_prefix(&root).unwrap().to_owned(), fs::read(path).unwrap());
        paths.filter(|path| path.is_file()).map(|path| entry(&path)).collect()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bt"));
        command.args(arguments).current_dir(&self.0);
        command
    }

    /// Runs `bt`, which must end with `status`, and gives its standard output and its messages.
    #[track_caller]
    fn bt(&self, status: i32, arguments: &[&str]) -> (String, String) {
        let Output { status: ended, stdout, stderr } = self.command(arguments).output().unwrap();
        let [printed, messages] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(ended.code(), Some(status), "bt {arguments:?}: {messages}");
        (printed, messages)
    }

    #[track_caller]
    fn checks_without_warnings(&self, sheets: &str) {
        assert_eq!(self.bt(0, &["check", sheets]).1, format!("{sheets}: no errors\n"));
    }
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
