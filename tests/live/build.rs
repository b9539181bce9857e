//! Compiles three games, and writes the benchmark's patches.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bt_codegen::{Config, Diagnostics, Project};

/// The name of each patch, and the text that it replaces in a file of `sheets/before`. Both change every monster.
const EDITS: [[&str; 4]; 2] =
    [["rules", "Conditions.csv", "<= reach", "< reach"], ["stats", "Monsters.csv", "0,", "5,"]];

fn main() {
    match env::args().nth(1).as_deref() {
        Some(sheets @ "sheets/before") => return Config::new(sheets).client("client").native("native").build(),
        Some(sheets) => return Config::new(sheets).build(),
        None => {}
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    // Each game needs an `OUT_DIR` of its own, so this script runs again for it.
    for game in ["before", "after", "shop"] {
        let mut script = Command::new(env::current_exe().unwrap());
        assert!(script.arg(format!("sheets/{game}")).env("OUT_DIR", out.join(game)).status().unwrap().success());
    }
    for [name, file, old, new] in EDITS {
        let edited = out.join(name);
        fs::create_dir_all(&edited).unwrap();
        for entry in fs::read_dir("sheets/before").unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), edited.join(entry.file_name())).unwrap();
        }
        fs::write(edited.join(file), fs::read_to_string(edited.join(file)).unwrap().replace(old, new)).unwrap();
        fs::write(edited.with_extension("btp"), patch(&edited)).unwrap();
    }
}

fn patch(sheets: &Path) -> Vec<u8> {
    bt_codegen::patch(&Project::load(sheets, &mut Diagnostics::default()))
}
