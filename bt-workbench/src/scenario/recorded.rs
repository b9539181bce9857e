//! The take of a recording that a scenario is, or that it starts from.

use std::path::Path;
use std::sync::Arc;

use bt_live::recording::Take;
use bt_rules::interpreter::Agent;
use bt_rules::model::{Expr, Scope};
use bt_sheets::diagnostic::{Location, Problem};

use super::row::Row;
use super::trigger::Trigger;
use super::value::Write;
use crate::kind::MonsterKind;
use crate::recording::{self, RecordingFile, monster_key};

pub struct Recorded {
    /// In the terms of the sheets that are played.
    pub take: Take,
    /// As it happened, if the scenario is the take itself.
    pub original: Option<Arc<Take>>,
}

impl Recorded {
    pub fn whole(kind: &MonsterKind, original: &Arc<Take>) -> Result<Self, Problem> {
        Ok(Self { take: translated(kind, original)?, original: Some(original.clone()) })
    }

    /// What a `recording` cell names, such as `Ogre.btr` or `Ogre.btr#2`, without the writes, which the rows have.
    pub(super) fn named(kind: &MonsterKind, text: &str, folder: &Path) -> Result<Self, Problem> {
        let numbered = text.rsplit_once('#').and_then(|(file, number)| Some((file, number.trim().parse().ok()?)));
        let (file, number): (_, usize) = numbered.unwrap_or((text, 1));
        let takes = RecordingFile::read(&folder.join(file.trim()))?.takes;
        let missing =
            || Problem::new(format!("there is no take {number}"), format!("its takes are 1 to {}", takes.len()));
        let mut take = translated(kind, takes.get(number.wrapping_sub(1)).ok_or_else(missing)?)?;
        take.steps.iter_mut().for_each(|step| step.writes.clear());
        Ok(Self { take, original: None })
    }

    /// What the game wrote. The first row has all that differs from a new agent.
    pub(super) fn rows(&self, kind: &MonsterKind, at: &Location) -> Vec<Row> {
        let (start, fresh) = (&self.take.start, Agent::new(kind.program(), 0));
        let written =
            start.variables.iter().copied().enumerate().filter(|&(index, value)| value != fresh.variables[index]);
        let mut opening = Some(written);
        let rows = (start.now..u32::MAX).zip(recording::ticks(&self.take)).filter_map(|(tick, steps)| {
            let writes =
                opening.take().into_iter().flatten().chain(steps.iter().flat_map(|step| step.writes.iter().copied()));
            let writes = writes.filter(|&(variable, _)| kind.model.variables[variable].scope != Scope::Flag);
            let writes =
                Vec::from_iter(writes.map(|(variable, value)| Write { variable, value: Expr::Constant(value) }));
            let (trigger, answers, expectations) = (Trigger::at(tick), Vec::new(), Vec::new());
            (!writes.is_empty()).then(|| Row { trigger, at: at.clone(), writes, answers, expectations })
        });
        rows.collect()
    }
}

fn translated(kind: &MonsterKind, take: &Take) -> Result<Take, Problem> {
    if Arc::ptr_eq(&take.model, &kind.workbench.model) && take.monster == kind.index {
        return Ok(take.clone());
    }
    let other = || {
        Problem::new(
            format!("this take is of `{}`, not of `{}`", monster_key(take), kind.monster.key),
            "choose that monster, or another take",
        )
    };
    take.against(&kind.workbench.model).filter(|take| take.monster == kind.index).ok_or_else(other)
}
