//! Builds the game's crate after a save, and tries the scenarios on its compiled trees and its Rust.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

pub struct GameCrate {
    folder: PathBuf,
    /// Which of several binaries has the workbench's commands.
    binary: Option<String>,
    /// Whether it has no binary at all.
    is_library: bool,
}

/// What `cargo metadata` prints.
#[derive(Default, Deserialize)]
struct Workspace {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

impl GameCrate {
    /// The crate beside the sheets or in the current folder, if there is one and Cargo is installed.
    pub fn find(sheets: &Path) -> Option<Self> {
        let folders = [sheets.is_relative().then_some(Path::new("")), sheets.parent()];
        let mut folders = folders.into_iter().flatten().map(|it| Path::new(".").join(it));
        let folder = folders.find(|folder| folder.join("Cargo.toml").is_file())?;
        let mut game = Self { folder, binary: None, is_library: false };
        let metadata = game.cargo().args(["metadata", "--no-deps", "--format-version", "1"]).output().ok()?;
        // The build reports a manifest that Cargo can't read.
        let workspace: Workspace = serde_json::from_slice(&metadata.stdout).unwrap_or_default();
        let manifest = game.folder.join("Cargo.toml");
        let is_game = |it: &Package| same_file::is_same_file(&it.manifest_path, &manifest).unwrap_or(false);
        let plays = |it: &Target| fs::read_to_string(&it.src_path).is_ok_and(|source| source.contains("sim::main"));
        if let Some(Package { mut targets, .. }) = workspace.packages.into_iter().find(is_game) {
            targets.retain(|target| target.kind == ["bin"]);
            game.is_library = targets.is_empty();
            game.binary = targets.into_iter().find(plays).map(|binary| binary.name);
        }
        Some(game)
    }

    /// Gives the outcome as a sentence. `view` are the arguments of the game's `view`, which writes `page`.
    pub fn rebuild(&self, page: &Path, view: &[OsString]) -> String {
        let succeeds = |cargo: &mut Command| cargo.status().is_ok_and(|status| status.success());
        if !succeeds(self.cargo().arg("build")) {
            return "The build failed.".into();
        } else if self.is_library {
            return "The game builds.".into();
        }
        let passed = succeeds(self.game().arg("test"));
        // A failing scenario is when the page is needed most. `view` writes it even if it then reports errors.
        let date = || self.folder.join(page).metadata().and_then(|it| it.modified()).ok();
        let before = date();
        let drawn = succeeds(self.game().args(["view", "--out"]).arg(page).args(view)) || date() != before;
        format!(
            "{}, and {} {}.",
            if passed { "The scenarios pass" } else { "A scenario fails" },
            page.display(),
            if drawn { "is up to date" } else { "could not be refreshed" },
        )
    }

    fn game(&self) -> Command {
        let mut cargo = self.cargo();
        cargo.args(["run", "--quiet"]).args(self.binary.iter().flat_map(|name| ["--bin", name])).arg("--");
        cargo
    }

    fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(&self.folder);
        cargo
    }
}
