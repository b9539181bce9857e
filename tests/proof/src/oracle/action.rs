//! The rules of an action.

use bt_rules::model::{self, Assignment, Constant};
use bt_runtime::{EventKind, Named, Status};

use super::apply;
use super::mind::{MODEL, Mind};
use super::node::Node;
use crate::random::{self, Action, Mark, variable};

pub struct Play {
    action: Action,
    row: &'static model::Action,
    started: Option<i64>,
}

impl Play {
    pub fn new(index: usize) -> Self {
        Self { action: Action::ALL[index], row: &MODEL.actions[index], started: None }
    }

    pub fn tick(&mut self, mind: &mut Mind, replaced: Option<&mut Node>) -> Status {
        let (action, row) = (self.action, self.row);
        let min_frames = mind.int(&row.min_frames).unwrap_or(0);
        if self.started.is_none() {
            if mind.holds(&row.fail_when) || mind.despawning {
                return Status::Failure;
            }
            if row.tests_until_on_entry && min_frames == 0 && mind.holds(&row.until) {
                return Status::Success;
            }
            if let Some(replaced) = replaced.filter(|_| mind.int(&row.frames) != Some(0)) {
                replaced.halt(mind);
            }
            if mind.despawning {
                return Status::Failure;
            }
            self.started = Some(mind.now);
            mind.events.push(EventKind::Start { action });
            mind.run(&row.on_start);
            self.count_call(mind, random::START_CALL);
        }

        let frame = self.frame(mind).unwrap();
        let may_end = i64::from(frame) >= min_frames;
        let ending = if self.has_played_all(mind) {
            Some(Status::Success)
        } else if frame >= 1 && may_end && mind.holds(&row.fail_when) {
            Some(Status::Failure)
        } else {
            (frame >= 1 && may_end && mind.holds(&row.until)).then_some(Status::Success)
        };
        if let Some(status) = ending {
            self.count_call(mind, random::HALT_CALL);
            return self.finish(mind, status);
        }

        let marks = row.marks.iter().filter(|mark| mark.frame == frame);
        mind.events.extend(marks.map(|mark| EventKind::Mark { action, frame, mark: Mark::ALL[mark.name] }));
        mind.run(&row.on_tick);
        match random::answer(mind.is_ominous(), frame) {
            status @ (Status::Success | Status::Failure) if row.code && may_end => self.finish(mind, status),
            _ => Status::Running,
        }
    }

    pub fn halt(&mut self, mind: &mut Mind) {
        let Some(frame) = self.frame(mind) else { return };
        self.count_call(mind, random::HALT_CALL);
        if self.has_played_all(mind) {
            self.finish(mind, Status::Success);
        } else {
            self.started = None;
            mind.events.push(EventKind::Cancel { action: self.action, frame });
            mind.run(&self.row.on_cancel);
        }
    }

    pub fn is_locked(&self, mind: &Mind) -> bool {
        let Some(frame) = self.frame(mind) else { return false };
        let too_early = i64::from(frame) < mind.int(&self.row.min_frames).unwrap_or(0);
        !self.has_played_all(mind) && (too_early || !random::is_in_a_window(self.row, frame))
    }

    fn frame(&self, mind: &Mind) -> Option<u32> {
        self.started.map(|started| (mind.now - started) as u32)
    }

    fn has_played_all(&self, mind: &Mind) -> bool {
        mind.int(&self.row.frames).is_some_and(|frames| self.frame(mind).map(i64::from) >= Some(frames))
    }

    fn finish(&mut self, mind: &mut Mind, status: Status) -> Status {
        let (action, frame) = (self.action, self.frame(mind).unwrap());
        let (event, effects) = match status {
            Status::Success => (EventKind::Done { action, frame }, &self.row.on_done),
            _ => (EventKind::Fail { action, frame }, &self.row.on_cancel),
        };
        self.started = None;
        mind.events.push(event);
        mind.run(effects);
        status
    }

    fn count_call(&self, mind: &mut Mind, call: i32) {
        if self.row.code {
            apply(mind.variables(), (variable("calls"), Assignment::Add, Constant::Int(call)));
        }
    }
}
