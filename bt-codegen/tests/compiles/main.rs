//! Sheets that pass `bt check` compile without a warning, in a crate with the attributes that `bt new` gives it.

mod corners;
mod files;
mod first_release;
mod names;
mod sizes;
mod version_2;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const STARTER_LIB: &str = include_str!("../../src/cli/new/starter/lib.rs.in");
const STARTER_MAIN: &str = include_str!("../../src/cli/new/starter/main.rs.in");

/// Plays each monster, which is what makes the compiler instantiate its tree.
const PLAY: &str = "fn main() {
    let mut world = bt_runtime::World::<game::Game>::new(0);
    <game::Monster as bt_runtime::Named>::ALL.iter().for_each(|&monster| _ = world.spawn(monster));
    (0..9).for_each(|_| _ = world.tick(&()));
}";

#[derive(Default)]
struct Game {
    /// The rows of each table, with `¦` between their cells.
    tables: BTreeMap<String, Vec<String>>,
    /// Lines for `bt.toml`.
    settings: &'static str,
}

impl Game {
    fn row(&mut self, table: &str, cells: impl Into<String>) -> &mut Self {
        self.tables.entry(table.to_owned()).or_default().push(cells.into());
        self
    }

    #[track_caller]
    fn compiles(&self, name: &str) {
        self.build(name, "fn main() {}");
    }

    #[track_caller]
    fn plays(&self, name: &str) {
        self.build(name, PLAY);
    }

    /// Gives the game's folder.
    #[track_caller]
    fn generate(&self, name: &str) -> PathBuf {
        let games = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiles");
        let folder = games.join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("sheets")).unwrap();
        let write = |path: &str, text: &str| fs::write(folder.join(path), text).unwrap();
        write("sheets/bt.toml", &format!("description_row = false\n{}", self.settings));
        for (table, rows) in &self.tables {
            let quoted = rows.iter().map(|row| format!("\"{}\"\n", row.replace('"', "\"\"").replace('¦', "\",\"")));
            write(&format!("sheets/{table}.csv"), &quoted.collect::<String>());
        }
        succeed(Command::new(env!("CARGO_BIN_EXE_bt")).args(["gen", "sheets", "--out", "."]).current_dir(&folder));
        fs::rename(folder.join("rust"), folder.join("bt")).unwrap();
        folder
    }

    #[track_caller]
    fn build(&self, name: &str, main: &str) {
        let folder = self.generate(name);
        let write = |path: &str, text: &str| fs::write(folder.join(path), text).unwrap();
        write("lib.rs", &format!("#![deny(warnings, missing_docs)]\n{STARTER_LIB}"));
        write("main.rs", &format!("{}{main}", STARTER_MAIN.split("fn main").next().unwrap()));
        write("Cargo.toml", &manifest(name));
        fs::copy(Path::new(CHECKOUT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--quiet", "--target-dir", "../target"]).env("CARGO_INCREMENTAL", "0");
        succeed(cargo.env("OUT_DIR", &folder).current_dir(&folder));
    }
}

fn manifest(name: &str) -> String {
    format!(
        "bin = [{{ name = '{name}', path = 'main.rs' }}]
         lib = {{ name = 'game', path = 'lib.rs' }}
         package = {{ name = '{name}', edition = '2024' }}
         dependencies.bt-runtime.path = '{CHECKOUT}/bt-runtime'
         workspace = {{}}"
    )
}

#[track_caller]
fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{:.6000}", String::from_utf8_lossy(&output.stderr));
}
