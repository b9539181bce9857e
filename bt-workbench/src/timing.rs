//! The frames of one play of an action, for charts and for naming the holder of a lock.

use std::ops::Range;

use bt_rules::timing::{Speed, free_frame};
use bt_sheets::diagnostic::Location;

use crate::kind::MonsterKind;

/// One action's numbers for one monster, in ticks since its start.
pub struct Timing<'a> {
    /// `None` is endless.
    pub frames: Option<u32>,
    /// The cell of its first lock, or else of its `min_frames`, or else its row.
    pub at: &'a Location,
    /// Ascending, and none touches another.
    pub locks: Vec<Range<u32>>,
    pub marks: Vec<(u32, &'a str)>,
    /// A range that ends at `u32::MAX` is open.
    pub flags: Vec<(&'a str, Range<u32>)>,
    min_frames: u32,
    /// The cells of `min_frames` and `cancel_windows`.
    cells: [&'a Location; 2],
}

impl<'a> Timing<'a> {
    pub fn new(kind: &MonsterKind<'a>, action: usize, speed: Speed) -> Self {
        let (model, action) = (kind.model, &kind.model.actions[action]);
        let frames = kind.count(&action.frames).map(|frames| speed.length(frames));
        let min_frames = speed.length(kind.count(&action.min_frames).unwrap_or(0));
        let windows = action.cancel_windows.iter().map(|window| speed.window(window.frames()));
        // A lock can begin only at the start, or where a window has just closed.
        let beginnings = windows.clone().filter_map(|window| window.end().checked_add(1)).chain([0]);
        let locks = beginnings.map(|frame| frame..free_frame(frames, min_frames, windows.clone(), frame));
        let flags = action.flags.iter().map(|flag| {
            let (first, last) = speed.window(flag.window.frames()).into_inner();
            (&*model.variables[flag.variable].name, first..last.saturating_add(1).min(frames.unwrap_or(u32::MAX)))
        });
        let typed_windows = action.typed.iter().find(|cell| cell.value == "cancel_windows");
        let cells = [action.min_frames.as_ref().map(|cell| &cell.at), typed_windows.map(|cell| &cell.at)];
        let cells = cells.map(|cell| cell.unwrap_or(&action.at));
        let mut timing = Self {
            frames,
            at: cells[0],
            locks: union(locks.collect()),
            marks: action.marks.iter().map(|mark| (speed.moment(mark.frame), &*model.marks[mark.name])).collect(),
            flags: flags.filter(|(_, frames)| !frames.is_empty()).collect(),
            min_frames,
            cells,
        };
        timing.at = timing.locks.first().map_or(timing.at, |lock| timing.cell(lock));
        timing
    }

    /// The cell that decides when a lock ends.
    pub fn cell(&self, lock: &Range<u32>) -> &'a Location {
        self.cells[usize::from(lock.end > self.min_frames)]
    }

    /// The frame on which the lock that holds on `frame` ends.
    pub fn release(&self, frame: u32) -> Option<u32> {
        self.locks.iter().find(|lock| lock.contains(&frame)).map(|lock| lock.end)
    }
}

/// The same frames in as few ranges as possible, ascending.
fn union(mut ranges: Vec<Range<u32>>) -> Vec<Range<u32>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    ranges
}
