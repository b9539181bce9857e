//! The page's data about the game and its monsters.

use std::collections::{BTreeMap, BTreeSet};

use bt_rules::model::{Model, Scope, Type};
use bt_rules::outline::Outline;
use bt_sheets::formula::print_constant;
use serde::Serialize;

use super::figures::Figures;
use super::replay::Replay;
use super::source::Source;
use super::status::{Problem, problems};
use super::{delay, frames, nodes};
use crate::compare::{self, ChangedCell};
use crate::kind::MonsterKind;

#[derive(Serialize)]
pub struct Game<'a> {
    tick_rate: u32,
    seed: String,
    chosen: usize,
    variables: Vec<Variable<'a>>,
    trees: BTreeMap<usize, Vec<nodes::Node>>,
    roster: Vec<Listing<'a>>,
    monsters: Vec<Monster>,
    against: Option<Against<'a>>,
}

#[derive(Serialize)]
struct Variable<'a> {
    name: &'a str,
    kind: &'static str,
    labels: Vec<&'a str>,
    /// Follows the name in a tooltip.
    note: String,
}

#[derive(Serialize)]
struct Listing<'a> {
    key: &'a str,
    name: Option<&'a str>,
    tree: &'a str,
}

#[derive(Serialize)]
struct Against<'a> {
    name: &'a str,
    cells: Vec<ChangedCell>,
}

/// All that the page shows of one monster, but for its tree, which others may share.
#[derive(Serialize)]
pub struct Monster {
    key: String,
    at: String,
    tree: usize,
    stats: Vec<(String, String)>,
    charts: Vec<frames::Chart>,
    delays: Vec<delay::Delay>,
    pub replays: Vec<Replay>,
    problems: Vec<Problem>,
    pub figures: Option<Figures>,
}

impl<'a> Game<'a> {
    /// It lists all monsters, and describes these.
    pub fn new(source: Source<'a>, monsters: Vec<Monster>) -> Self {
        let model = &*source.workbench.model;
        let roots = BTreeSet::from_iter(monsters.iter().map(|monster| monster.tree));
        let roster = model.monsters.iter().map(|monster| Listing {
            key: &monster.key,
            name: monster.name.as_deref(),
            tree: &model.trees[monster.tree].name,
        });
        Self {
            tick_rate: model.tick_rate,
            seed: source.options.setup.seed.to_string(),
            chosen: source.scenarios.chosen.unwrap_or(0),
            variables: variables(model),
            trees: roots.into_iter().map(|tree| (tree, nodes::describe(model, &Outline::new(model, tree)))).collect(),
            roster: roster.collect(),
            monsters,
            against: (source.against).map(|old| Against {
                name: &old.name,
                cells: compare::changed_cells(&old.workbench, source.workbench),
            }),
        }
    }
}

impl Monster {
    pub fn new(source: Source, kind: &MonsterKind) -> Self {
        let (model, monster) = (kind.model, kind.monster);
        let (scenarios, faults) = source.scenarios(kind);
        let replays = Vec::from_iter(scenarios.iter().map(|scenario| Replay::new(source, kind, scenario)));
        let base = monster.base.map(|base| ("base".into(), model.monsters[base].key.clone()));
        let stats = model.stats.iter().zip(&monster.stats);
        let stats = stats.filter_map(|(stat, value)| Some((stat.name.clone(), print_constant(model, (*value)?))));
        let content = |action: Option<usize>| action.map_or("empty", |action| &model.actions[action].name).to_owned();
        let slots = kind.slots().iter().map(|(slot, action)| (slot.clone(), content(*action)));
        Self {
            key: monster.key.clone(),
            at: monster.at.to_string(),
            tree: monster.tree,
            stats: base.into_iter().chain(slots).chain(stats).collect(),
            charts: frames::charts(kind, replays.iter().flat_map(Replay::played)),
            delays: delay::delays(kind),
            replays,
            problems: problems(faults),
            figures: None,
        }
    }
}

fn variables(model: &Model) -> Vec<Variable<'_>> {
    let variables = model.variables.iter().map(|variable| {
        let (kind, labels) = match variable.ty {
            Type::Bool => ("label", vec!["false", "true"]),
            Type::Enum(id) => ("label", model.enums[id].members.iter().map(|member| &*member.name).collect()),
            Type::Int | Type::Float => ("number", Vec::new()),
            Type::Id => ("id", Vec::new()),
        };
        let note = match (&variable.each_tick, variable.scope) {
            (Some(cell), _) => format!("\nEach tick: {} ({})", cell.text, cell.at),
            (None, Scope::Flag) => format!("\nA flag that actions set ({})", variable.at),
            (None, Scope::PackSize) => String::new(),
            (None, Scope::Agent | Scope::Signal | Scope::Group) => format!(" ({})", variable.at),
        };
        Variable { name: &variable.name, kind, labels, note }
    });
    variables.collect()
}
