//! Playing an action, and halting what runs.

use super::branch::{Branch, Play, Replaced, Run, State};
use super::host::Host;
use super::kind::{Action, Timing};
use super::rust_tree::TreeCall;
use super::tick::Tick;
use super::variables::Blackboard;
use crate::timing::Speed;
use crate::trace::Finding;
use crate::{Event, Status};

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Done,
    Fail,
    Cancel,
}

impl<B: Blackboard, H: Host<B>> Tick<'_, B, H> {
    #[inline(never)]
    pub fn action(&mut self, node: usize, action: &Action, run: Branch, old: &Replaced) -> Status {
        let play = match self.state(run) {
            Some(State::Action(play)) => play,
            _ => match self.start_action(action, old) {
                Ok(play) => play,
                Err(status) => {
                    if self.cx.despawning {
                        self.note(node, Finding::Despawning);
                    }
                    return status;
                }
            },
        };
        let ending = if play.is_kept || play.speed != Speed::NORMAL {
            self.advance_unusual(node, action, play)
        } else {
            self.advance(action, Play { speed: Speed::NORMAL, ..play }, &action.timing)
        };
        match ending {
            Some(ending) => self.end(action, play, ending),
            None => {
                self.out.runs.push(Run::new(node, State::Action(play)));
                Status::Running
            }
        }
    }

    /// Depth first, and left to right.
    #[inline]
    pub fn halt(&mut self, branch: Branch) {
        branch.range().for_each(|index| self.halt_run(self.out.runs[index]));
    }

    #[inline(never)]
    fn halt_run(&mut self, run: Run) {
        if let Some((action, play)) = run.action(self.program) {
            let is_done = play.is_played_out(run.timing(action, self.attachments), self.cx.now);
            self.halt_code(action);
            self.end(action, *play, if is_done { Ending::Done } else { Ending::Cancel });
        } else if let State::Rust { .. } = run.state {
            self.call_running_rust(run.node(), TreeCall::Halt, &Replaced::default());
        }
    }

    /// The error is the action's result, where it has one without starting.
    #[inline(never)]
    fn start_action(&mut self, action: &Action, old: &Replaced) -> Result<Play, Status> {
        if self.cx.despawning || self.cell_holds(&action.fail_when) {
            return Err(Status::Failure);
        }
        if action.tests_until_on_entry && action.timing.min_frames == 0 && self.cell_holds(&action.until) {
            return Err(Status::Success);
        }
        if action.timing.frames != Some(0) {
            self.halt(old.take());
            if self.cx.despawning {
                return Err(Status::Failure);
            }
        }
        let speed = action.speed.as_ref().map_or(Speed::NORMAL, |speed| Speed::new(self.factor(Some(speed))));
        if speed != Speed::NORMAL {
            self.out.events.push(Event::Speed { action: action.index, percent: speed.percent() });
        }
        self.out.events.push(Event::Start { action: action.index });
        self.effects(&action.on_start);
        if action.is_code {
            self.host.start_action(action.index, &mut self.cx);
        }
        Ok(Play { since: self.cx.now, speed, is_kept: false })
    }

    /// Apart, so that the usual play does no arithmetic for its speed.
    #[inline(never)]
    fn advance_unusual(&mut self, node: usize, action: &Action, play: Play) -> Option<Ending> {
        let kept = play.is_kept.then(|| self.attachments.timing(node).cloned()).flatten();
        self.advance(action, play, kept.as_ref().unwrap_or(&action.timing))
    }

    /// Plays this tick's frame, or says how the action ends.
    #[inline(always)]
    fn advance(&mut self, action: &Action, play: Play, timing: &Timing) -> Option<Ending> {
        let frame = play.frame(self.cx.now);
        let may_end = frame >= play.speed.length(timing.min_frames);
        let ending = if play.is_played_out(timing, self.cx.now) {
            Ending::Done
        } else if may_end && frame > 0 && self.cell_holds(&action.fail_when) {
            Ending::Fail
        } else if may_end && frame > 0 && self.cell_holds(&action.until) {
            Ending::Done
        } else {
            for mark in timing.marks.iter().filter(|mark| play.speed.moment(mark.frame) == frame) {
                self.out.events.push(Event::Mark { action: action.index, frame, mark: mark.name });
            }
            self.effects(&action.on_tick);
            return match action.is_code.then(|| self.host.tick_action(action.index, frame, &mut self.cx))? {
                Status::Success if may_end => Some(Ending::Done),
                Status::Failure if may_end => Some(Ending::Fail),
                _ => None,
            };
        };
        self.halt_code(action);
        Some(ending)
    }

    fn halt_code(&mut self, action: &Action) {
        if action.is_code {
            self.host.halt_action(action.index, &mut self.cx);
        }
    }

    #[inline(never)]
    fn end(&mut self, row: &Action, play: Play, ending: Ending) -> Status {
        let (action, frame) = (row.index, play.frame(self.cx.now));
        let (event, effects) = match ending {
            Ending::Done => (Event::Done { action, frame }, &row.on_done),
            Ending::Fail => (Event::Fail { action, frame }, &row.on_cancel),
            Ending::Cancel => (Event::Cancel { action, frame }, &row.on_cancel),
        };
        self.out.events.push(event);
        self.effects(effects);
        Status::finished(ending == Ending::Done)
    }
}
