//! What every toolchain needs: to be found, to be run, and a place for its output.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout
}

/// Writes to standard error itself, since the harness would hide what `eprintln!` prints.
pub fn say_skipped(test: &str, why: &str) {
    std::io::stderr().write_all(format!("skipped {test}: {why}\n").as_bytes()).unwrap();
}

/// A missing tool skips a test, except in CI, where it fails.
pub fn skip_without(tool: &str, test: &str) {
    assert!(env::var_os("CI").is_none(), "{test} needs {tool} on the PATH");
    say_skipped(test, &format!("no {tool} on the PATH"));
}

pub fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok()
}

/// Cargo's `CARGO_TARGET_TMPDIR`, which it doesn't tell a library. Tests run from `target/PROFILE/deps`.
pub fn scratch() -> PathBuf {
    let folder = env::current_exe().unwrap().ancestors().nth(3).unwrap().join("tmp");
    fs::create_dir_all(&folder).unwrap();
    folder
}
