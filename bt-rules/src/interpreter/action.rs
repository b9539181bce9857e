//! Playing an action, and halting what runs.

use super::branch::{Branch, Play, Replaced, Run, State};
use super::host::{Event, Host};
use super::program::Timing;
use super::rust_tree::TreeCall;
use super::tick::Tick;
use crate::Status;
use crate::timing::Speed;
use crate::trace::Finding;

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Done,
    Fail,
    Cancel,
}

impl<H: Host> Tick<'_, H> {
    pub fn action(&mut self, node: usize, index: usize, timing: &Timing, run: Branch, old: &Replaced) -> Status {
        let play = match self.state(run) {
            Some(State::Action(play)) => play.clone(),
            _ => match self.start_action(index, timing, old) {
                Ok(play) => play,
                Err(status) => {
                    if self.cx.despawning {
                        self.note(node, Finding::Despawning);
                    }
                    return status;
                }
            },
        };
        match self.advance(index, &play, play.timing(timing)) {
            Some(ending) => self.end(index, &play, ending),
            None => {
                self.runs.push(Run { node, state: State::Action(play) });
                Status::Running
            }
        }
    }

    /// Depth first, and left to right.
    pub fn halt(&mut self, branch: Branch) {
        let program = self.program;
        for index in branch.range() {
            let run = self.runs[index].clone();
            if let Some((action, play, timing)) = run.action(program) {
                self.halt_code(action);
                self.end(
                    action,
                    play,
                    if play.is_played_out(timing, self.cx.now) { Ending::Done } else { Ending::Cancel },
                );
            } else if let State::Rust(state) = run.state {
                self.call_rust(run.node, TreeCall::Halt, *state, &Replaced::default());
            }
        }
    }

    /// The error is the action's result, where it has one without starting.
    fn start_action(&mut self, index: usize, timing: &Timing, old: &Replaced) -> Result<Play, Status> {
        let action = &self.program.model.actions[index];
        if self.cx.despawning || self.cell_holds(&action.fail_when) {
            return Err(Status::Failure);
        }
        if action.tests_until_on_entry && timing.min_frames == 0 && self.cell_holds(&action.until) {
            return Err(Status::Success);
        }
        if timing.frames != Some(0) {
            self.halt(old.take());
            if self.cx.despawning {
                return Err(Status::Failure);
            }
        }
        let speed = Speed::new(self.factor(action.speed.as_ref()));
        if speed != Speed::NORMAL {
            self.out.events.push(Event::Speed { action: index, percent: speed.percent() });
        }
        self.out.events.push(Event::Start { action: index });
        self.cell_effects(&action.on_start);
        if action.code {
            self.host.start_action(index, &mut self.cx);
        }
        Ok(Play { since: self.cx.now, speed, kept: None })
    }

    /// Plays this tick's frame, or says how the action ends.
    fn advance(&mut self, index: usize, play: &Play, timing: &Timing) -> Option<Ending> {
        let (action, frame) = (&self.program.model.actions[index], play.frame(self.cx.now));
        let may_end = frame >= play.speed.length(timing.min_frames);
        let ending = if play.is_played_out(timing, self.cx.now) {
            Ending::Done
        } else if may_end && frame > 0 && self.cell_holds(&action.fail_when) {
            Ending::Fail
        } else if may_end && frame > 0 && self.cell_holds(&action.until) {
            Ending::Done
        } else {
            let marks = timing.marks.iter().filter(|mark| play.speed.moment(mark.frame) == frame);
            self.out.events.extend(marks.map(|mark| Event::Mark { action: index, frame, mark: mark.name }));
            self.cell_effects(&action.on_tick);
            return match action.code.then(|| self.host.tick_action(index, frame, &mut self.cx))? {
                Status::Success if may_end => Some(Ending::Done),
                Status::Failure if may_end => Some(Ending::Fail),
                _ => None,
            };
        };
        self.halt_code(index);
        Some(ending)
    }

    fn halt_code(&mut self, action: usize) {
        if self.program.model.actions[action].code {
            self.host.halt_action(action, &mut self.cx);
        }
    }

    fn end(&mut self, action: usize, play: &Play, ending: Ending) -> Status {
        let (row, frame) = (&self.program.model.actions[action], play.frame(self.cx.now));
        let (event, effects) = match ending {
            Ending::Done => (Event::Done { action, frame }, &row.on_done),
            Ending::Fail => (Event::Fail { action, frame }, &row.on_cancel),
            Ending::Cancel => (Event::Cancel { action, frame }, &row.on_cancel),
        };
        self.out.events.push(event);
        self.cell_effects(effects);
        Status::finished(ending == Ending::Done)
    }
}
