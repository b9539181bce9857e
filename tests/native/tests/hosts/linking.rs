//! Builds and runs hosts of this package's C library. The example's tests include this file with `#[path]`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use crate::dotnet::{output, say_skipped};

/// A strict compiler that finds `bt.h`. Without one, says that `test` was skipped, or fails in CI.
pub fn compiler(name: &str, test: &str) -> Option<Command> {
    if Command::new(name).arg("--version").output().is_err() {
        assert!(env::var_os("CI").is_none(), "{test} needs `{name}` on the PATH");
        say_skipped(test, &format!("no {name} on the PATH"));
        return None;
    }
    let mut compiler = Command::new(name);
    compiler.args(["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror", "-Inative/include"]);
    Some(compiler)
}

/// Runs the compiler, and gives the program that it has linked to the library.
pub fn link(compiler: &mut Command, name: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}{EXE_SUFFIX}"));
    let library = folder().join(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", env!("CARGO_PKG_NAME")));
    output(compiler.arg(library).arg("-o").arg(&program));
    program
}

pub fn run(program: &Path) -> Command {
    let mut command = Command::new(program);
    with_library(&mut command);
    command
}

/// Lets a program find the library.
pub fn with_library(command: &mut Command) -> &mut Command {
    let variable = match env::consts::OS {
        "windows" => "PATH",
        "macos" => "DYLD_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    };
    let others = env::var_os(variable);
    let folders = iter::once(folder()).chain(others.iter().flat_map(env::split_paths));
    command.env(variable, env::join_paths(folders).unwrap())
}

/// Cargo builds the library beside its tests.
fn folder() -> PathBuf {
    env::current_exe().unwrap().with_file_name("")
}
