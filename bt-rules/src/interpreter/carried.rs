//! What an agent carries over from before a reload, and the bytes of a compiled brain have no room for.

use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::agent::Agent;
use super::branch::{Run, State};
use super::program::{Kind, Program, Timing};
use crate::model::Scope;
use crate::timing::Speed;

/// Each node that runs otherwise than it would have started under today's sheets. Recordings store this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried(Vec<(usize, Difference)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Difference {
    Action { percent: u16, timing: Option<Arc<Timing>> },
    Row { locked_until: u32 },
}

impl Agent {
    /// Whether [`save_brain`](Self::save_brain) would lose something, or refer to the program from before a reload.
    pub fn is_carrying(&self) -> bool {
        self.is_reloading() || self.runs.iter().any(|run| difference(run, &self.program, self.now).is_some())
    }

    pub fn carried(&self) -> Carried {
        Carried(
            self.runs.iter().filter_map(|run| Some((run.node, difference(run, &self.program, self.now)?))).collect(),
        )
    }

    /// Follows [`load_brain`](Self::load_brain). `None` if `carried` doesn't fit what runs.
    pub fn load_carried(&mut self, carried: &Carried) -> Option<()> {
        let model = &self.program.model;
        let is_flag = |variable: usize| model.variables.get(variable).is_some_and(|it| it.scope == Scope::Flag);
        let fits = |timing: &Arc<Timing>| {
            timing.marks.iter().all(|mark| mark.name < model.marks.len())
                && timing.flags.iter().all(|flag| is_flag(flag.variable))
        };
        for (node, difference) in &carried.0 {
            match (&mut self.runs.iter_mut().find(|run| run.node == *node)?.state, difference) {
                (State::Action(play), Difference::Action { percent, timing }) if timing.iter().all(fits) => {
                    (play.speed, play.kept) = (Speed::from_percent(*percent)?, timing.clone());
                }
                (State::Row { locked_until, .. }, Difference::Row { locked_until: kept }) => *locked_until = *kept,
                _ => return None,
            }
        }
        Some(())
    }
}

fn difference(run: &Run, program: &Program, now: u32) -> Option<Difference> {
    match (&run.state, &program.nodes[run.node].kind) {
        (State::Action(play), &Kind::Action(action, _)) => {
            let loses_speed = play.speed != Speed::NORMAL && program.model.actions[action].speed.is_none();
            (loses_speed || play.kept.is_some())
                .then(|| Difference::Action { percent: play.speed.percent(), timing: play.kept.clone() })
        }
        (&State::Row { since, locked_until }, Kind::Row(row)) => (locked_until.max(now)
            != row.locked_until(program, since).max(now))
        .then_some(Difference::Row { locked_until }),
        _ => None,
    }
}
