//! What a brain carries over from before a reload, and the bytes of a compiled brain have no room for.

use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::attachments::Attachment;
use super::brain::Brain;
use super::branch::{Run, State};
use super::kind::Timing;
use super::program::Program;
use crate::model::Scope;
use crate::timing::Speed;

/// Each node that runs otherwise than it would have started under today's sheets. Recordings and snapshots store this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried(Vec<(usize, Difference)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Difference {
    Action { percent: u16, timing: Option<Arc<Timing>> },
    Row { locked_until: u32 },
}

impl Brain {
    /// Whether [`save`](Self::save) would lose something before the tick `now`.
    pub fn is_carrying(&self, program: &Program, now: u32) -> bool {
        self.runs.iter().any(|&run| self.difference(run, program, now).is_some())
    }

    pub fn carried(&self, program: &Program, now: u32) -> Carried {
        Carried(self.runs.iter().filter_map(|&run| Some((run.node(), self.difference(run, program, now)?))).collect())
    }

    /// Follows [`load`](Self::load). `None` if `carried` doesn't fit what runs.
    pub fn load_carried(&mut self, program: &Program, carried: &Carried) -> Option<()> {
        let model = &program.model;
        let is_flag = |variable: usize| model.variables.get(variable).is_some_and(|it| it.scope == Scope::Flag);
        let fits = |timing: &Arc<Timing>| {
            timing.marks.iter().all(|mark| mark.name < model.marks.len())
                && timing.flags.iter().all(|flag| is_flag(flag.variable))
        };
        for (node, difference) in &carried.0 {
            match (&mut self.runs.iter_mut().find(|run| run.node() == *node)?.state, difference) {
                (State::Action(play), Difference::Action { percent, timing }) if timing.iter().all(fits) => {
                    (play.speed, play.is_kept) = (Speed::from_percent(*percent)?, timing.is_some());
                    timing.iter().for_each(|it| self.attachments.insert(*node, Attachment::Timing(it.clone())));
                }
                (State::Row { locked_until, .. }, Difference::Row { locked_until: kept }) => *locked_until = *kept,
                _ => return None,
            }
        }
        Some(())
    }

    fn difference(&self, run: Run, program: &Program, now: u32) -> Option<Difference> {
        if let State::Row { since, locked_until } = run.state {
            let due = program.row(run.node())?.locked_until(since);
            return (locked_until.max(now) != due.max(now)).then_some(Difference::Row { locked_until });
        }
        let ((action, play), timing) = (run.action(program)?, run.kept(&self.attachments));
        let loses_speed = play.speed != Speed::NORMAL && action.speed.is_none();
        (loses_speed || timing.is_some())
            .then(|| Difference::Action { percent: play.speed.percent(), timing: timing.cloned() })
    }
}
