//! Compiles three games, and writes the benchmark's patches.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bt_codegen::{Config, Diagnostics, Project};

/// The name of each patch, its folder in `sheets`, and a text that it replaces in a file.
const EDITS: [[&str; 5]; 5] = [
    ["stats", "before", "Monsters.csv", "0,", "5,"],
    ["locks", "before", "Monsters.csv", ",8,Calm", ",9,Calm"],
    ["rules", "before", "Conditions.csv", "<= reach", "< reach"],
    ["trees", "after", "Trees.csv", ",1,Parallel,\n", ",1,Cooldown,60\n,2,Action,Roar\n,1,Parallel,\n"],
    ["back", "before", "Monsters.csv", "Calm", "Calm"],
];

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
    for [name, sheets, file, old, new] in EDITS {
        let edited = out.join(name);
        fs::create_dir_all(&edited).unwrap();
        for entry in fs::read_dir(Path::new("sheets").join(sheets)).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), edited.join(entry.file_name())).unwrap();
        }
        fs::write(edited.join(file), fs::read_to_string(edited.join(file)).unwrap().replace(old, new)).unwrap();
        fs::write(edited.with_extension("btp"), patch(&edited)).unwrap();
    }
}

fn patch(sheets: &Path) -> Vec<u8> {
    bt_codegen::patch(&Project::load(sheets, &mut Diagnostics::default()))
}
