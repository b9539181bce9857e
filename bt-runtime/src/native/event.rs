//! An event as C has it.

use super::names::number;
use crate::{Event, EventKind, Roster};

/// `bt_event`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FlatEvent {
    agent: u64,
    kind: i32,
    action: i32,
    mark: i32,
    frame: u32,
}

/// `BT_NONE`.
const NONE: i32 = -1;

impl<G: Roster> From<&Event<G>> for FlatEvent {
    fn from(event: &Event<G>) -> Self {
        let (kind, action, mark, frame) = match event.kind {
            EventKind::Start { action } => (0, number(action), NONE, 0),
            EventKind::Mark { action, frame, mark } => (1, number(action), number(mark), frame),
            EventKind::Done { action, frame } => (2, number(action), NONE, frame),
            EventKind::Fail { action, frame } => (3, number(action), NONE, frame),
            EventKind::Cancel { action, frame } => (4, number(action), NONE, frame),
            EventKind::Despawn => (5, NONE, NONE, 0),
            EventKind::Speed { action, percent } => (6, number(action), NONE, percent.into()),
            EventKind::Sync { word, bits } => (7, NONE, word.into(), bits),
        };
        Self { agent: event.agent.to_bits(), kind, action, mark, frame }
    }
}
