//! What a scenario answers in place of Rust.

use std::collections::BTreeMap;

use bt_rules::Status;

use crate::game::RustPart;

/// A condition keeps its answer. That of an action or a tree ends what runs on that tick, once `min_frames` allows.
#[derive(Default)]
pub struct StandIns(BTreeMap<RustPart, Answer>);

struct Answer {
    status: Status,
    /// Whether a play from an earlier tick has been told. If the same tick starts another, that one isn't meant.
    is_taken: bool,
}

impl StandIns {
    pub fn set(&mut self, part: RustPart, status: Status) {
        self.0.insert(part, Answer { status, is_taken: false });
    }

    pub fn holds(&self, condition: usize) -> bool {
        self.0.get(&RustPart::Condition(condition)).is_some_and(|answer| answer.status == Status::Success)
    }

    /// The answer of an action or a tree on this frame.
    pub fn ask(&mut self, part: RustPart, frame: u32) -> Status {
        let Some(answer) = self.0.get_mut(&part) else { return Status::Running };
        if frame > 0 {
            answer.is_taken = true;
        } else if answer.is_taken {
            answer.status = Status::Running;
        }
        answer.status
    }

    pub fn end_tick(&mut self, still_plays: impl Fn(usize) -> bool) {
        self.0.retain(|part, _| match *part {
            RustPart::Condition(_) => true,
            RustPart::Action(action) => still_plays(action),
            RustPart::Tree(_) => false,
        });
    }
}
