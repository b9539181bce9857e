//! Builds and runs hosts of the C library of the package under test.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use crate::process::{is_installed, output, scratch, skip_without};

/// A strict compiler that finds `bt.h`. Without one, says that `test` was skipped, or fails in CI.
pub fn compiler(name: &str, test: &str) -> Option<Command> {
    if !is_installed(name) {
        skip_without(name, test);
        return None;
    }
    let mut compiler = Command::new(name);
    compiler.args(["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror", "-Inative/include"]);
    Some(compiler)
}

/// Runs the compiler, and gives the program that it has linked to the library.
pub fn link(compiler: &mut Command, name: &str) -> PathBuf {
    let program = scratch().join(format!("{name}{EXE_SUFFIX}"));
    let library = folder().join(format!("{DLL_PREFIX}{}{DLL_SUFFIX}", env::var("CARGO_PKG_NAME").unwrap()));
    output(compiler.arg(library).arg("-o").arg(&program));
    program
}

/// A command that runs a program from [`link`].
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
