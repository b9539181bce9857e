//! Where an interpreted agent's variables are kept between ticks: in the compiled blackboard, as far as it has room.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::interpreter::Agent;
use bt_rules::model::{Constant, Expr, Model, Scope, Type};

use super::convert::constant;
use crate::Roster;

/// For one model. A patch may use `prev` on more variables, and add cooldown groups: those are extras.
pub struct Fields {
    /// Of the variables that the sheet declares, which have the same numbers in the model and in the blackboard.
    pub types: Vec<Type>,
    has_pack_size: bool,
    /// What `prev` reads, with the variable.
    previous: Vec<(usize, Home)>,
    cooldown_groups: Vec<Home>,
    synced: Vec<usize>,
    pub extras: Vec<Extra>,
}

pub struct Extra {
    /// What a build from the model would call it.
    pub name: String,
    /// The variable whose last value it is. Otherwise it is the end of a cooldown.
    pub variable: Option<usize>,
}

#[derive(Clone, Copy)]
enum Home {
    Blackboard(usize),
    Extra(usize),
}

impl Fields {
    pub fn new<G: Roster>(model: &Model) -> Self {
        let numbers: BTreeMap<_, _> = G::VARIABLES.iter().map(|it| it.name).zip(0..).collect();
        let mut extras = Vec::new();
        let mut home = |name: String, variable, is_needed: bool| match numbers.get(&*name) {
            Some(&number) => Some(Home::Blackboard(number)),
            None => is_needed.then(|| {
                extras.push(Extra { name, variable });
                Home::Extra(extras.len() - 1)
            }),
        };
        let (read, variables) = (read_by_prev(model), model.variables.iter().enumerate());
        let previous = variables.filter_map(|(index, it)| {
            Some((index, home(format!("prev({})", it.name), Some(index), read.contains(&index))?))
        });
        let previous = previous.collect();
        let groups = model.cooldown_groups.iter();
        let cooldown_groups = groups.filter_map(|it| home(format!("cooldown_group({it})"), None, true)).collect();
        let types = Vec::from_iter(model.variables.iter().filter(|it| it.scope != Scope::PackSize).map(|it| it.ty));
        let synced = (0..G::VARIABLES.len()).filter(|&it| G::VARIABLES[it].name.starts_with("sync(")).collect();
        Self { has_pack_size: types.len() < model.variables.len(), types, previous, cooldown_groups, synced, extras }
    }

    /// What the extras, and the lengths around a brain, take as postcard at most.
    pub fn longest_extras(&self) -> usize {
        16 + self.extras.len() * 12
    }

    pub fn load<G: Roster>(&self, blackboard: &G::Blackboard, extras: &[Constant], pack_size: i32, agent: &mut Agent) {
        let read = |home, ty| match home {
            Home::Blackboard(number) => G::get(blackboard, number).map(|value| constant(ty, value)),
            Home::Extra(number) => extras.get(number).copied(),
        };
        let word = |home| if let Some(Constant::Int(bits)) = read(home, Type::Int) { bits.cast_unsigned() } else { 0 };
        agent.variables.clear();
        agent
            .variables
            .extend((0..).zip(&self.types).map(|(it, &ty)| read(Home::Blackboard(it), ty).unwrap_or(ty.zero())));
        agent.variables.extend(self.has_pack_size.then_some(Constant::Int(pack_size)));
        agent.previous.clone_from(&agent.variables);
        for &(variable, home) in &self.previous {
            let value = &mut agent.previous[variable];
            *value = read(home, value.ty()).unwrap_or(*value);
        }
        agent.cooldown_groups.clear();
        agent.cooldown_groups.extend(self.cooldown_groups.iter().copied().map(word));
        agent.synced.clear();
        agent.synced.extend(self.synced.iter().map(|&number| word(Home::Blackboard(number))));
    }

    pub fn store<G: Roster>(&self, agent: &Agent, blackboard: &mut G::Blackboard, extras: &mut Vec<Constant>) {
        self.store_variables::<G>(&agent.variables, blackboard);
        extras.clear();
        let word = |bits: &u32| Constant::Int(bits.cast_signed());
        let previous = self.previous.iter().map(|&(variable, home)| (home, agent.previous[variable]));
        let groups = self.cooldown_groups.iter().copied().zip(agent.cooldown_groups.iter().map(word));
        let synced = self.synced.iter().map(|&it| Home::Blackboard(it)).zip(agent.synced.iter().map(word));
        previous.chain(groups).chain(synced).for_each(|(home, value)| match home {
            Home::Blackboard(number) => _ = G::set(blackboard, number, value.into()),
            Home::Extra(_) => extras.push(value),
        });
    }

    pub fn store_variables<G: Roster>(&self, variables: &[Constant], blackboard: &mut G::Blackboard) {
        for (number, &value) in variables[..self.types.len()].iter().enumerate() {
            G::set(blackboard, number, value.into());
        }
    }

    /// Each cooldown group that the blackboard has, and its number among the variables.
    pub fn compiled_groups(&self) -> impl Iterator<Item = (usize, usize)> {
        let groups = self.cooldown_groups.iter().enumerate();
        groups
            .filter_map(|(group, home)| if let Home::Blackboard(number) = *home { Some((group, number)) } else { None })
    }
}

/// The variables that differ, among the first `count`, with their values in `after`.
pub fn changes<G: Roster>(
    before: &G::Blackboard,
    after: &G::Blackboard,
    count: usize,
) -> impl Iterator<Item = (usize, Value)> {
    let bits = |value| if let Value::Float(float) = value { Value::Member(float.to_bits()) } else { value };
    (0..count).filter_map(move |it| {
        Some((it, G::get(after, it).filter(|&now| Some(bits(now)) != G::get(before, it).map(bits))?))
    })
}

fn read_by_prev(model: &Model) -> BTreeSet<usize> {
    let terms = model.expressions().flat_map(|(expr, _)| expr.terms());
    terms.filter_map(|term| if let Expr::Previous(variable) = *term { Some(variable) } else { None }).collect()
}
