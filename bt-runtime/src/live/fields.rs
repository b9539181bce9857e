//! Where one model's variables are kept: in the compiled blackboard, as far as it has room.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::interpreter::Variables;
use bt_rules::model::{Expr, Model, Scope, Type};

use crate::Roster;

/// A patch may use `prev` on more variables than the build does, and add cooldown groups: those are extras.
pub struct Fields {
    /// Of the variables that the sheet declares, which have the same numbers in the model and in the blackboard.
    pub types: Vec<Type>,
    /// What `prev` reads of each of those.
    pub previous: Vec<Option<Home>>,
    pub cooldown_groups: Vec<Home>,
    /// Those of both lists that the model needs, in an order that is the same in any build.
    pub needed: Vec<Home>,
    pub extras: Vec<Extra>,
}

pub struct Extra {
    /// What a build from the model would call it.
    pub name: String,
    /// The variable whose last value it is. Otherwise it is the end of a cooldown.
    pub variable: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Blackboard(usize),
    Extra(usize),
}

impl Fields {
    pub fn new<G: Roster>(model: &Model) -> Self {
        let numbers: BTreeMap<_, _> = G::VARIABLES.iter().map(|it| it.name).zip(0..).collect();
        let (mut needed, mut extras) = (Vec::new(), Vec::new());
        let mut home = |name: String, variable, is_needed: bool| {
            let home = numbers.get(&*name).copied().map(Home::Blackboard).or_else(|| {
                extras.extend(is_needed.then_some(Extra { name, variable }));
                is_needed.then(|| Home::Extra(extras.len() - 1))
            });
            needed.extend(home.filter(|_| is_needed));
            home
        };
        let (read, declared) =
            (read_by_prev(model), || model.variables.iter().filter(|it| it.scope != Scope::PackSize));
        let previous = declared()
            .zip(0..)
            .map(|(it, index)| home(format!("prev({})", it.name), Some(index), read.contains(&index)));
        let previous = previous.collect();
        let groups = model.cooldown_groups.iter();
        let cooldown_groups = groups.filter_map(|it| home(format!("cooldown_group({it})"), None, true)).collect();
        Self { types: declared().map(|it| it.ty).collect(), previous, cooldown_groups, needed, extras }
    }

    /// What the extras, and the lengths around a brain, take as postcard at most.
    pub fn longest_extras(&self) -> usize {
        16 + self.extras.len() * 12
    }

    /// Those of an agent that has had none: no variable has changed, and no group cools down.
    #[inline]
    pub fn fresh_extras<G: Roster>(&self, blackboard: &G::Blackboard) -> Box<[Value]> {
        self.extras.iter().map(|extra| extra.fresh::<G>(blackboard)).collect()
    }

    /// Writes all that the blackboard has room for, but the cooldowns.
    pub fn store<G: Roster>(&self, variables: &Variables, blackboard: &mut G::Blackboard) {
        for (variable, &home) in self.previous.iter().enumerate() {
            G::set(blackboard, variable, variables[variable].into());
            if let Some(Home::Blackboard(number)) = home {
                G::set(blackboard, number, variables.previous[variable].into());
            }
        }
        let synced = (0..G::VARIABLES.len()).filter(|&it| G::VARIABLES[it].name.starts_with("sync("));
        for (number, bits) in synced.zip(&variables.synced) {
            G::set(blackboard, number, Value::Int(bits.cast_signed()));
        }
    }

    /// Each cooldown group that the blackboard has, and its number among the variables.
    pub fn compiled_groups(&self) -> impl Iterator<Item = (usize, usize)> {
        let groups = self.cooldown_groups.iter().enumerate();
        groups
            .filter_map(|(group, home)| if let Home::Blackboard(number) = *home { Some((group, number)) } else { None })
    }
}

impl Extra {
    pub fn fresh<G: Roster>(&self, blackboard: &G::Blackboard) -> Value {
        self.variable.and_then(|variable| G::get(blackboard, variable)).unwrap_or(Value::Int(0))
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
