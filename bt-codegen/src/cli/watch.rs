//! `bt watch`.
//!
//! It compares sizes and dates instead of following file events. That works on network drives too, and an editor's
//! way of saving (in place, or through temporary files and renames) makes no difference.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use walkdir::WalkDir;

use super::check::Sheets;
use super::{Failure, say};

const POLL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Watch {
    /// The sheets of the game crate in the current folder
    #[arg(default_value = "sheets")]
    path: PathBuf,
    /// The page to refresh
    #[arg(long, value_name = "FILE", default_value = "view.html")]
    out: PathBuf,
    /// More arguments for the game's `view`, such as `--monster Ogre`
    #[arg(last = true)]
    view: Vec<OsString>,
}

/// The size and date of each file that exists.
type Stamps = BTreeMap<PathBuf, (u64, SystemTime)>;

impl Watch {
    pub fn run(&self) -> Result<(), Failure> {
        if !Path::new("Cargo.toml").exists() {
            return Err(Failure::Usage("there is no Cargo.toml here\nhelp: run `bt watch` in a game's folder".into()));
        }
        let sheets = Sheets { path: self.path.clone() };
        sheets.must_exist()?;
        loop {
            // Stamps are taken before the work, so that a save during it starts another round.
            let mut seen = self.stamps(&[]);
            let (project, sound) = sheets.load_anyway();
            seen = self.stamps(&project.inputs).into_iter().chain(seen).collect();

            let outcome = if sound { self.rebuild()? } else { "The sheets have errors.".into() };
            say(format_args!("{outcome} Watching {} (Ctrl+C stops).", self.path.display()));
            self.wait_for_save(&seen, &project.inputs);
            say("\nSaved; checking again.");
        }
    }

    fn rebuild(&self) -> Result<String, Failure> {
        if !succeeds(cargo().arg("build"))? {
            return Ok("The build failed.".into());
        }
        let game = ["run", "--quiet", "--"];
        let passed = succeeds(cargo().args(game).arg("test"))?;
        // A failing scenario is when the page is needed most.
        let drawn = succeeds(cargo().args(game).args(["view", "--out"]).arg(&self.out).args(&self.view))?;
        Ok(format!(
            "{}, and {} {}.",
            if passed { "The scenarios pass" } else { "A scenario fails" },
            self.out.display(),
            if drawn { "is up to date" } else { "could not be refreshed" },
        ))
    }

    /// Returns once the files differ from `seen` and have stopped changing.
    fn wait_for_save(&self, seen: &Stamps, inputs: &[PathBuf]) {
        let mut before = seen.clone();
        loop {
            thread::sleep(POLL);
            let now = self.stamps(inputs);
            if now != *seen && now == before {
                return;
            }
            before = now;
        }
    }

    /// Of the sheets folder, with its scenarios, and of `inputs`, since a clip may be anywhere.
    fn stamps(&self, inputs: &[PathBuf]) -> Stamps {
        let walk = WalkDir::new(&self.path).follow_links(true).into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_scratch(entry.path())).flatten();
        let page = self.out.canonicalize().ok();
        let stamp = |path: PathBuf| {
            let path = path.canonicalize().ok().filter(|path| Some(path) != page.as_ref())?;
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((path, (metadata.len(), metadata.modified().ok()?)))
        };
        entries.map(walkdir::DirEntry::into_path).chain(inputs.iter().cloned()).filter_map(stamp).collect()
    }
}

/// The lock files of Excel (`~$Boss.xlsx`) and LibreOffice (`.~lock.Boss.xlsx#`), and hidden files and folders.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("~$") || name.starts_with('.')
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

fn succeeds(cargo: &mut Command) -> Result<bool, Failure> {
    let status = cargo.status().map_err(|cause| Failure::Usage(format!("can't run cargo: {cause}")))?;
    Ok(status.success())
}
