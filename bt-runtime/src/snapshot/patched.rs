//! Snapshots of patched agents. They are those that a build from the patch's sheets would take.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bt_live::patch::Change;

use super::agents::{Additions, Agents, Describe};
use super::variables::{SavedScope, SavedVariable};
use crate::interrupt::{Ended, Play};
use crate::live::{Interpreter, SavedBrain, Sheets, save_brain};
use crate::variable::{Type, Value};
use crate::{Agent, AgentId, Named, Roster};

/// Corrects what [`Agents::save`] has made of the compiled parts of `agents`.
pub fn save<G: Roster>(
    mut saved: Agents,
    mut additions: Additions,
    sheets: Option<&'static Sheets<G>>,
    agents: impl Iterator<Item = Agent<G>>,
) -> (Agents, Additions) {
    let Some(sheets) = sheets else { return (saved, additions) };
    for (kind, keys) in saved.monsters.iter_mut().zip(&mut additions.keys) {
        if let Some(monster) = G::Monster::from_name(&kind.key).filter(|&it| sheets.change(it) == Change::Rules) {
            (kind.structure, *keys) = sheets.structure(monster);
        }
    }
    let (extras, interpreter) = (&sheets.fields.extras, &mut Interpreter::new());
    for ((agent, record), activity) in agents.zip(&mut saved.agents).zip(&mut additions.activities) {
        let Some(packed) = agent.patched else {
            // Its tree reads none of them.
            record.values.extend(
                extras.iter().map(|it| it.variable.map_or(Value::Int(0), |it| record.values[it])).collect::<Vec<_>>(),
            );
            continue;
        };
        let (mut interpreted, mut blackboard) = (packed.unpack(&agent.body, interpreter), agent.body.blackboard);
        let (brain, ended) = interpreted.save(&mut blackboard, interpreter);
        let values = (0..G::VARIABLES.len()).filter_map(|variable| G::get(&blackboard, variable));
        (record.values, record.brain) = (values.chain(brain.extras).collect(), brain.bytes);
        let mut number = |action: G::Action| position_or_push(&mut additions.actions, action.name());
        let running = |Play { action, start, speed }| (number(action), start, speed.percent());
        activity.running = interpreted.plays(interpreter).into_iter().map(running).collect();
        activity.ended.extend(ended.into_iter().map(|Ended { action, frame, owed }| Ended {
            action: number(action),
            frame,
            owed,
        }));
    }
    for extra in extras {
        saved
            .variables
            .push(SavedVariable::internal(&extra.name, extra.variable.map_or(Type::Int, |it| G::VARIABLES[it].ty)));
        additions.scopes.push(SavedScope::Internal);
    }
    let groups = Vec::from_iter(sheets.model.cooldown_groups.iter().map(|it| format!("cooldown_group({it})")));
    remove_variables(&mut saved, &mut additions, |name| {
        name.starts_with("cooldown_group(") && !groups.iter().any(|it| it == name)
    });
    (saved, additions)
}

/// Takes out what only the patch's trees can load, and leaves a snapshot that the build can. `None` if it is corrupt.
pub fn take_brains<G: Roster>(
    saved: &mut Agents,
    additions: &mut Additions,
    sheets: &'static Sheets<G>,
) -> Option<Vec<(AgentId, SavedBrain)>> {
    let fits =
        saved.agents.iter().all(|it| it.values.len() == saved.variables.len() && it.monster < saved.monsters.len());
    (fits && additions.scopes.len() == saved.variables.len()).then_some(())?;
    let kinds = Vec::from_iter(saved.monsters.iter_mut().map(|kind| {
        let monster = G::Monster::from_name(&kind.key).filter(|&it| sheets.change(it) == Change::Rules)?;
        (kind.structure == sheets.structure(monster).0).then(|| {
            kind.structure = G::inspect(&mut G::brain(monster), Describe(G::STRUCTURES)).structure;
            let mut blank = Vec::new();
            save_brain::<G>(&G::brain(monster), &mut blank);
            blank
        })
    }));
    let extras = &sheets.fields.extras;
    let columns = extras.iter().map(|extra| saved.variables.iter().position(|it| it.name() == extra.name));
    let columns = columns.collect::<Option<Vec<_>>>().unwrap_or_default();
    let brains = saved.agents.iter_mut().filter_map(|agent| {
        let blank = kinds[agent.monster].clone()?;
        let bytes = core::mem::replace(&mut agent.brain, blank);
        Some((agent.header.id, SavedBrain { bytes, extras: columns.iter().map(|&it| agent.values[it]).collect() }))
    });
    let brains = brains.collect();
    remove_variables(saved, additions, |name| extras.iter().any(|extra| extra.name == name));
    Some(brains)
}

fn remove_variables(saved: &mut Agents, additions: &mut Additions, is_unwanted: impl Fn(&str) -> bool) {
    for index in (0..saved.variables.len()).rev() {
        if is_unwanted(saved.variables[index].name()) {
            saved.variables.remove(index);
            additions.scopes.remove(index);
            saved.agents.iter_mut().for_each(|agent| _ = agent.values.remove(index));
        }
    }
}

fn position_or_push(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|it| it == name).unwrap_or_else(|| {
        names.push(name.into());
        names.len() - 1
    })
}
