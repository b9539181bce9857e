//! Matching a snapshot's variables to those of today's sheets, by name.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Roster;
use crate::variable::{Scope, Type, Value, Variable};

#[derive(Serialize, Deserialize)]
pub struct SavedVariable {
    name: String,
    ty: SavedType,
    internal: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum SavedType {
    Int,
    Float,
    Bool,
    Enum(Vec<String>),
    Id,
}

impl SavedVariable {
    #[cfg(feature = "reload")]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One that only a build from a patch's sheets has.
    #[cfg(feature = "reload")]
    pub fn internal(name: &str, ty: Type) -> Self {
        Self { name: name.into(), ..Self::from(&Variable { name: "", ty, scope: Scope::Internal }) }
    }

    fn cooldown_group(&self) -> Option<&str> {
        self.name.strip_prefix("cooldown_group(")?.strip_suffix(')')
    }
}

impl From<&Variable> for SavedVariable {
    fn from(variable: &Variable) -> Self {
        let ty = match variable.ty {
            Type::Int => SavedType::Int,
            Type::Float => SavedType::Float,
            Type::Bool => SavedType::Bool,
            Type::Id => SavedType::Id,
            Type::Enum(members) => SavedType::Enum(members.iter().map(ToString::to_string).collect()),
        };
        Self { name: variable.name.into(), ty, internal: variable.scope == Scope::Internal }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum SavedScope {
    Agent,
    Signal,
    Group,
    Flag,
    Internal,
}

impl From<Scope> for SavedScope {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::Agent => Self::Agent,
            Scope::Signal => Self::Signal,
            Scope::Group => Self::Group,
            Scope::Flag => Self::Flag,
            Scope::Internal => Self::Internal,
        }
    }
}

/// Where a saved variable goes.
struct Target {
    variable: usize,
    /// Where each saved member of its enum is now.
    members: Vec<Option<u32>>,
}

pub struct Mapping {
    targets: Vec<Option<Target>>,
    /// The first difference that loses or makes up a value of the sheet's variables.
    pub change: Option<String>,
}

impl Mapping {
    /// Format version 1 has no `scopes`.
    pub fn new<G: Roster>(saved: &[SavedVariable], scopes: Option<&[SavedScope]>) -> Self {
        let mut current: BTreeMap<_, _> =
            G::VARIABLES.iter().enumerate().map(|(index, it)| (it.name, (index, it))).collect();
        let mut change = None;
        let mut target = |(index, saved): (usize, &SavedVariable)| {
            let target = current.remove(saved.name.as_str()).and_then(|(variable, now)| {
                if scopes.is_some_and(|scopes| scopes[index] != now.scope.into()) {
                    change.get_or_insert_with(|| format!("the variable `{}` has another scope", saved.name));
                    if now.scope == Scope::Flag {
                        return None;
                    }
                }
                let members = match (&saved.ty, now.ty) {
                    (SavedType::Enum(then), Type::Enum(now)) => {
                        then.iter().map(|member| now.iter().position(|it| it == member).map(|it| it as u32)).collect()
                    }
                    _ if saved.ty == SavedVariable::from(now).ty => Vec::new(),
                    _ => return None,
                };
                Some(Target { variable, members })
            });
            if !saved.internal && target.as_ref().is_none_or(|target| target.members.contains(&None)) {
                change.get_or_insert_with(|| format!("the variable `{}` is gone, or has another type", saved.name));
            }
            if let (None, Some(group)) = (&target, saved.cooldown_group()) {
                change.get_or_insert_with(|| format!("the cooldown group `{group}` is gone"));
            }
            target
        };
        let targets = saved.iter().enumerate().map(&mut target).collect();
        let added = current.into_values().find(|(_, variable)| variable.scope != Scope::Internal);
        Self {
            targets,
            change: change.or(added.map(|(_, variable)| format!("the variable `{}` is new", variable.name))),
        }
    }

    /// `None` if the values don't fit the variables that were saved with them.
    pub fn restore<G: Roster>(&self, values: &[Value], stats: &G::Stats) -> Option<G::Blackboard> {
        if values.len() != self.targets.len() {
            return None;
        }
        let mut blackboard = G::blackboard(stats);
        self.write::<G>(values, &mut blackboard)?;
        // Gives a value to any `prev` that the old sheets didn't keep, at the price of writing the rest again.
        G::settle(&mut blackboard, stats);
        self.write::<G>(values, &mut blackboard)?;
        Some(blackboard)
    }

    fn write<G: Roster>(&self, values: &[Value], blackboard: &mut G::Blackboard) -> Option<()> {
        for (target, &value) in self.targets.iter().zip(values) {
            let Some(target) = target else { continue };
            let value = match value {
                Value::Member(member) => target.members.get(member as usize)?.map(Value::Member),
                value => Some(value),
            };
            if let Some(value) = value {
                G::set(blackboard, target.variable, value)?;
            }
        }
        Some(())
    }
}
