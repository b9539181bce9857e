//! A recording's file.

use std::fs::{self, File};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::slice::SplitInclusive;
use std::sync::Arc;

use bt_live::recording::{self, Recording, Step, Take};
use bt_sheets::diagnostic::Problem;

use crate::table::plain;

pub const EXTENSION: &str = "btr";
const TAKES_LISTED: usize = 20;

pub struct RecordingFile {
    pub path: PathBuf,
    /// One or more.
    pub takes: Vec<Arc<Take>>,
    /// Whether it ends in the middle of a tick.
    pub cut: bool,
}

/// By its extension, or else by how it begins.
pub fn is_recording(path: &Path) -> bool {
    let mut head = Vec::new();
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
        || path.is_file()
            && File::open(path).and_then(|file| file.take(16).read_to_end(&mut head)).is_ok()
            && recording::is_recording(&head)
}

impl RecordingFile {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let unreadable =
            |error| Problem::new(format!("can't read the recording: {error}"), "check that it exists and may be read");
        let Recording { mut takes, cut } = Recording::read(&fs::read(path).map_err(unreadable)?).map_err(|error| {
            Problem::new(error.to_string(), "use a file as the server saved it, and a `bt` as new as that server")
        })?;
        takes.retain(|take| !take.steps.is_empty());
        if takes.is_empty() && cut {
            return Err(Problem::new(
                "this recording is cut off or damaged before its first tick",
                "copy the file again",
            ));
        }
        if takes.is_empty() {
            return Err(Problem::new("this recording has no ticks", "record an agent, and save after it has ticked"));
        }
        Ok(Self { path: path.into(), takes: takes.into_iter().map(Arc::new).collect(), cut })
    }

    /// As in `boss.btr, take 2 (agent 7, from world tick 900)`.
    pub fn name(&self, take: usize) -> String {
        let (file, Take { agent, world_tick, .. }) = (self.path.file_name().unwrap_or_default(), &*self.takes[take]);
        format!("{}, take {} (agent {agent}, from world tick {world_tick})", file.display(), take + 1)
    }

    /// A line for each of these takes, if they are few.
    pub fn list(&self, takes: impl IntoIterator<Item = usize>) -> String {
        let mut lines = takes.into_iter().map(|index| {
            let (take, Range { start, end }) = (&self.takes[index], tick_range(&self.takes[index]));
            let key = plain(monster_key(take));
            format!("  take {}: {key}, agent {}, ticks {start}..{}", index + 1, take.agent, end.saturating_sub(1))
        });
        let listed = Vec::from_iter(lines.by_ref().take(TAKES_LISTED)).join("\n");
        match lines.count() {
            0 => listed,
            more => format!("{listed}\n  and {more} more"),
        }
    }
}

pub fn monster_key(take: &Take) -> &str {
    &take.model.monsters[take.monster].key
}

pub type Ticks<'a> = SplitInclusive<'a, Step, fn(&Step) -> bool>;

/// The steps of each tick of a take. What the game does between ticks goes with the next, even if that never came.
pub fn ticks(take: &Take) -> Ticks<'_> {
    take.steps.split_inclusive(|step| step.kind.is_tick())
}

/// By the agent's own count.
pub fn tick_range(take: &Take) -> Range<u32> {
    take.start.now..take.start.now.saturating_add(ticks(take).count() as u32)
}
