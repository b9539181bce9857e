//! Notices saves.
//!
//! It compares sizes and dates instead of following file events. That works on network drives too, and an editor's
//! way of saving (in place, or through temporary files and renames) makes no difference.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

const POLL: Duration = Duration::from_millis(20);
/// A recording may never stop growing, so it is shown at this interval.
const RECORDING_INTERVAL: Duration = Duration::from_millis(500);

/// The files that the page is made from.
pub struct Files {
    /// Folders and files.
    roots: Vec<PathBuf>,
}

/// The size and date of each file that exists.
#[derive(Clone, Default, PartialEq)]
pub struct Stamps {
    pub sheets: BTreeMap<PathBuf, (u64, SystemTime)>,
    recordings: BTreeMap<PathBuf, (u64, SystemTime)>,
}

impl Stamps {
    pub fn lacks_any_of(&self, before: &Self) -> bool {
        before.sheets.keys().any(|file| !self.sheets.contains_key(file))
    }
}

impl Files {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots }
    }

    /// Adds the files that a reading of the sheets took from elsewhere, such as clips, and their stamps to `seen`.
    pub fn follow(&mut self, inputs: &[PathBuf], seen: &mut Stamps) {
        let is_new = |file: &&PathBuf| !seen.sheets.contains_key(*file) && !self.roots.contains(file);
        let added = Self::new(inputs.iter().filter(is_new).cloned().collect());
        seen.sheets.extend(added.stamps().sheets);
        self.roots.extend(added.roots);
    }

    pub fn stamps(&self) -> Stamps {
        let mut stamps = Stamps::default();
        for root in &self.roots {
            let walk = WalkDir::new(root).follow_links(true).into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())).flatten() {
                let (is_named, path) = (entry.depth() == 0, entry.into_path());
                let kind = match path.extension().map(|it| it.to_ascii_lowercase()) {
                    _ if is_named && bt_workbench::is_recording(&path) => &mut stamps.recordings,
                    // Excel saves through `8F3A1C00` and `5D2E.tmp`, and the build may write its page here.
                    None => continue,
                    Some(it) if it == "tmp" || it == "html" => continue,
                    Some(it) if it == "btr" => &mut stamps.recordings,
                    Some(_) => &mut stamps.sheets,
                };
                // On Windows, a folder's listing lags behind a file that is still open.
                let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
                kind.extend(metadata.and_then(|it| Some((path, (it.len(), it.modified().ok()?)))));
            }
        }
        stamps
    }

    /// Returns once the sheets differ from `seen` and have stopped changing, or a recording has grown.
    pub fn wait(&self, seen: &Stamps) -> Stamps {
        let (since, mut before, mut pause) = (Instant::now(), seen.clone(), POLL);
        loop {
            thread::sleep(pause);
            let (started, now) = (Instant::now(), self.stamps());
            let was_saved = now.sheets != seen.sheets;
            let has_grown = now.recordings != seen.recordings && since.elapsed() >= RECORDING_INTERVAL;
            if (was_saved || has_grown) && now.sheets == before.sheets {
                return now;
            }
            // However large or far away the folder is, an idle watch spends a tenth of its time on it at most.
            pause = if was_saved { POLL / 2 } else { POLL.max(started.elapsed() * 9) };
            before = now;
        }
    }
}

/// The lock files of Excel (`~$Boss.xlsx`) and LibreOffice (`.~lock.Boss.xlsx#`), and hidden files and folders.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("~$") || name.starts_with('.')
}
