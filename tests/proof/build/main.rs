//! Writes the sheets of the games under test, and compiles each as a game's build script would.

mod actions;
mod author;
mod formulas;
mod patterns;
mod trees;
mod variants;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    if let Some(sheets) = env::args_os().nth(1) {
        return bt_codegen::Config::new(sheets).build();
    }
    println!("cargo::rerun-if-changed=sheets");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    for game in ["rules", "saved"] {
        compile(&Path::new("sheets").join(game), &out.join(game));
    }
    let seed = setting("PROOF_SEED", 1);
    println!("cargo::rustc-env=PROOF_SEED={seed}");
    let random = ("random", author::write(seed, setting("PROOF_MONSTERS", 24)));
    for (game, files) in variants::of(Path::new("sheets/saved")).into_iter().chain([random]) {
        let sheets = out.join("sheets").join(game);
        _ = fs::remove_dir_all(&sheets);
        fs::create_dir_all(&sheets).unwrap();
        files.iter().for_each(|(name, text)| fs::write(sheets.join(name), text).unwrap());
        compile(&sheets, &out.join(game));
    }
}

/// The name and text of each file of a sheets folder.
type Files = Vec<(String, String)>;

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// Each game needs an `OUT_DIR` of its own, so this script runs again for it. Random sheets earn many warnings, and
/// only errors are passed on.
fn compile(sheets: &Path, out: &Path) {
    let output = Command::new(env::current_exe().unwrap()).arg(sheets).env("OUT_DIR", out).output().unwrap();
    assert!(output.status.success(), "{}: {}", sheets.display(), String::from_utf8_lossy(&output.stderr));
    for line in String::from_utf8_lossy(&output.stdout).lines().filter(|line| line.starts_with("cargo::error")) {
        println!("{line}");
    }
}
