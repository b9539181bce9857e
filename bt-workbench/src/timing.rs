//! The frames on which an action is locked, for charts and for naming the holder of a lock.

use std::ops::Range;

use bt_sheets::diagnostic::Location;

use super::kind::MonsterKind;

/// One action's numbers for one monster.
pub struct Timing<'a> {
    /// `None` is endless.
    pub frames: Option<u32>,
    /// The cell of its `min_frames`, or else its row.
    pub at: &'a Location,
    /// Ascending, and none touches another.
    pub locks: Vec<Range<u32>>,
}

impl<'a> Timing<'a> {
    pub fn new(kind: &MonsterKind<'a>, action: usize) -> Self {
        let action = &kind.model.actions[action];
        let (frames, min_frames) = (kind.count(&action.frames), kind.count(&action.min_frames).unwrap_or(0));
        let end = frames.unwrap_or(u32::MAX);
        let (mut locks, mut closes) = (Vec::new(), Some(0));
        locks.push(0..min_frames);
        for window in &action.cancel_windows {
            locks.extend(closes.map(|from| from..window.first.min(end)));
            closes = window.last.map(|last| last.saturating_add(1));
        }
        locks.extend(closes.filter(|_| !action.cancel_windows.is_empty()).map(|from| from..end));
        let at = action.min_frames.as_ref().map_or(&action.at, |cell| &cell.at);
        Self { frames, at, locks: union(locks) }
    }

    /// The frame on which the lock that holds on `frame` ends.
    pub fn release(&self, frame: u32) -> Option<u32> {
        self.locks.iter().find(|lock| lock.contains(&frame)).map(|lock| lock.end)
    }
}

/// The same frames in as few ranges as possible, ascending.
pub fn union(mut ranges: Vec<Range<u32>>) -> Vec<Range<u32>> {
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
