//! Snapshots of patched agents. But for their [`Reloads`], they are those that a build from the patch's sheets would take.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_live::codec;

use super::SnapshotError;
use super::agents::{Additions, Agents, Describe, SavedMonster};
use super::reloads::{Carrier, Reloads};
use super::variables::{SavedScope, SavedVariable};
use crate::interrupt::Play;
use crate::live::{Home, Patch, SavedBrain, Sheets, save_brain};
use crate::variable::Type;
use crate::{Agent, AgentId, Named, Roster};

/// Corrects what [`Agents::save`] has made of the compiled parts of `agents`, which have `latest`.
pub fn save<G: Roster>(
    saved: &mut Agents,
    additions: &mut Additions,
    latest: &Arc<Sheets<G>>,
    agents: impl Iterator<Item = Agent<G>>,
) -> Reloads {
    for (kind, keys) in saved.monsters.iter_mut().zip(&mut additions.keys) {
        if let Some(monster) = G::Monster::from_name(&kind.key) {
            (kind.structure, *keys) = structure(latest, monster);
        }
    }
    let mut reloads = Reloads { is_patched: !latest.is(Sheets::built()), ..Reloads::default() };
    let (mut carried_sheets, mut carried_kinds) = (Vec::<Arc<Sheets<G>>>::new(), BTreeMap::new());
    for (position, agent) in agents.enumerate() {
        let (record, blackboard) = (&mut saved.agents[position], agent.blackboard());
        let Some(mut interpreted) = agent.unpacked() else {
            // Its tree reads none of them.
            record.values.extend(latest.fields.fresh_extras::<G>(blackboard));
            continue;
        };
        record.values.extend(interpreted.extras_under(latest, blackboard));
        record.brain = interpreted.brain_bytes();
        let mut number = |action: G::Action| {
            position_or_push(&mut additions.actions, |it| it == action.name(), || String::from(action.name()))
        };
        let running = |Play { action, start, speed }| (number(action), start, speed.percent());
        additions.activities[position].running = interpreted.plays().into_iter().map(running).collect();
        if interpreted.is_carrying(latest) {
            let sheets = &interpreted.sheets;
            let rules = position_or_push(&mut carried_sheets, |it| it.is(sheets), || sheets.clone());
            // As a kind of its own, it is restarted where its tree is another and nothing can load the rules.
            record.monster = *carried_kinds.entry((record.monster, rules)).or_insert_with(|| {
                let (structure, keys) = structure(sheets, agent.monster);
                saved.monsters.push(SavedMonster { key: agent.monster.name().into(), structure });
                additions.keys.push(keys);
                saved.monsters.len() - 1
            });
            let (values, mut carried) = (interpreted.needed_values(*blackboard), Vec::new());
            codec::append(&interpreted.carried(), &mut carried);
            reloads.carriers.push(Carrier { agent: position, rules, values, carried });
        }
    }
    reloads.rules = carried_sheets.iter().map(|sheets| sheets.rules.clone()).collect();
    save_variables(saved, additions, latest);
    reloads
}

/// Lists the extras, and drops the cooldown groups that `sheets` no longer have.
fn save_variables<G: Roster>(saved: &mut Agents, additions: &mut Additions, sheets: &Sheets<G>) {
    for extra in &sheets.fields.extras {
        let ty = extra.variable.map_or(Type::Int, |it| G::VARIABLES[it].ty);
        saved.variables.push(SavedVariable::internal(&extra.name, ty));
        additions.scopes.push(SavedScope::Internal);
    }
    let groups = Vec::from_iter(sheets.model.cooldown_groups.iter().map(|it| format!("cooldown_group({it})")));
    remove_variables(saved, additions, |name| {
        name.starts_with("cooldown_group(") && !groups.iter().any(|it| it == name)
    });
}

/// Takes out what only the interpreter can load, and leaves a snapshot that the build can.
pub fn take_brains<G: Roster>(
    saved: &mut Agents,
    additions: Option<&mut Additions>,
    reloads: &mut Reloads,
    patch: Option<&Patch<G>>,
) -> Result<Vec<(AgentId, SavedBrain<G>)>, SnapshotError> {
    let Some(additions) = additions.filter(|_| patch.is_some() || !reloads.is_empty()) else { return Ok(Vec::new()) };
    let fits =
        saved.agents.iter().all(|it| it.values.len() == saved.variables.len() && it.monster < saved.monsters.len());
    let carriers = (fits && additions.scopes.len() == saved.variables.len()).then(|| take_carriers(saved, reloads));
    let mut brains = carriers.flatten().ok_or(SnapshotError::Corrupt)?;
    if let Some(Patch(sheets)) = patch {
        add_patched(saved, sheets, reloads.is_patched, &mut brains);
        remove_variables(saved, additions, |name| sheets.fields.extras.iter().any(|extra| extra.name == name));
    }
    let mut blanks = BTreeMap::new();
    let taken = brains.into_iter().map(|(position, brain)| {
        let agent = &mut saved.agents[position];
        let blank = blanks.entry(agent.monster).or_insert_with(|| {
            let (kind, mut blank) = (&mut saved.monsters[agent.monster], Vec::new());
            if let Some(monster) = G::Monster::from_name(&kind.key) {
                kind.structure = structure(Sheets::<G>::built(), monster).0;
                save_brain::<G>(&G::brain(monster), &mut blank);
            }
            blank
        });
        agent.brain.clone_from(blank);
        (agent.header.id, brain)
    });
    Ok(taken.collect())
}

/// Those whose rules this build can load, by their positions. `None` if one is corrupt.
fn take_carriers<G: Roster>(saved: &Agents, reloads: &mut Reloads) -> Option<BTreeMap<usize, SavedBrain<G>>> {
    let loaded = Vec::from_iter(reloads.rules.iter().map(|rules| Sheets::of_rules(rules).ok()));
    let sheets_of = |carrier: &Carrier| loaded.get(carrier.rules).cloned().flatten();
    let taken = reloads.carriers.extract_if(.., |carrier| sheets_of(carrier).is_some()).map(|carrier| {
        let (sheets, bytes) = (sheets_of(&carrier)?, saved.agents.get(carrier.agent)?.brain.clone());
        let values = sheets.fields.needed.iter().copied().zip(carrier.values).collect();
        let carried = codec::decode(&carrier.carried)?;
        Some((carrier.agent, SavedBrain { sheets, bytes, carried, values, previous: Vec::new() }))
    });
    taken.collect()
}

/// Adds the agents that were saved with the trees of `sheets`, and gives their kinds the build's.
fn add_patched<G: Roster>(
    saved: &mut Agents,
    sheets: &Arc<Sheets<G>>,
    is_patched: bool,
    brains: &mut BTreeMap<usize, SavedBrain<G>>,
) {
    let take = |kind: &mut SavedMonster| {
        let monster = G::Monster::from_name(&kind.key).filter(|&it| sheets.interprets(it))?;
        let [patched, built] = [sheets, Sheets::built()].map(|it| structure(it, monster).0);
        // If it fits both and has had no patch, what runs has started under the build's.
        (kind.structure == patched && (is_patched || patched != built)).then(|| kind.structure = built)
    };
    let kinds = Vec::from_iter(saved.monsters.iter_mut().map(take));
    let column = |name: &str| saved.variables.iter().position(|it| it.name() == name);
    let extras = || sheets.fields.extras.iter().enumerate();
    let columns = Vec::from_iter(extras().filter_map(|(number, it)| Some((Home::Extra(number), column(&it.name)?))));
    let previous = Vec::from_iter(extras().filter_map(|(_, it)| it.variable.zip(column(&it.name))));
    for (&position, carrier) in brains.iter_mut() {
        carrier.previous.extend(previous.iter().map(|&(it, column)| (it, saved.agents[position].values[column])));
    }
    for (position, agent) in saved.agents.iter().enumerate().filter(|(_, agent)| kinds[agent.monster].is_some()) {
        brains.entry(position).or_insert_with(|| SavedBrain {
            sheets: sheets.clone(),
            bytes: agent.brain.clone(),
            carried: Default::default(),
            values: columns.iter().map(|&(home, column)| (home, agent.values[column])).collect(),
            previous: Vec::new(),
        });
    }
}

/// The structure and the keys of a monster's tree, as a build from `sheets` saves them.
fn structure<G: Roster>(sheets: &Sheets<G>, monster: G::Monster) -> (u64, Vec<Option<u64>>) {
    if sheets.interprets(monster) {
        return sheets.structure(monster);
    }
    let tree = G::inspect(&mut G::brain(monster), Describe(G::STRUCTURES));
    (tree.structure, tree.keys)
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

fn position_or_push<T>(items: &mut Vec<T>, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(make());
        items.len() - 1
    })
}
