//! All that a host compiles in, and the hash by which the library knows that it agrees.

use std::collections::BTreeSet;

use bt_rules::model::{Enum, Model, Scope, Type, Variable};
use bt_sheets::hash::stable_hash;

/// The version of the calls in the templates. `bt-runtime` refuses any but its own.
pub const ABI_VERSION: u32 = 1;

/// A name's number is its position.
pub struct Interface<'a> {
    pub model: &'a Model,
    pub monsters: Vec<&'a str>,
    pub actions: Vec<&'a str>,
    pub marks: Vec<&'a str>,
    /// Without the one that `pack_size()` reads.
    pub variables: &'a [Variable],
    /// Those that a variable has, with their indices in the model.
    pub enums: Vec<(usize, &'a Enum)>,
}

impl<'a> Interface<'a> {
    pub fn new(model: &'a Model) -> Self {
        let enums: BTreeSet<usize> = model.variables.iter().filter_map(enum_of).collect();
        Self {
            model,
            monsters: model.monsters.iter().map(|monster| monster.key.as_str()).collect(),
            actions: model.actions.iter().map(|action| action.name.as_str()).collect(),
            marks: model.marks.iter().map(String::as_str).collect(),
            variables: &model.variables[..model.variables.iter().filter(|it| it.scope != Scope::PackSize).count()],
            enums: enums.into_iter().map(|index| (index, &model.enums[index])).collect(),
        }
    }

    /// In hexadecimal. Rules and numbers are left out, so a tuned library replaces the last without a new host.
    pub fn hash(&self) -> String {
        let variables: Vec<_> = self.variables.iter().map(|it| (&it.name, self.describe(it))).collect();
        let enums: Vec<_> = self.enums.iter().map(|(_, it)| (&it.name, &it.members)).collect();
        let all = (self.model.tick_rate, &self.monsters, &self.actions, &self.marks, variables, enums);
        format!("{:016x}", stable_hash(postcard::to_allocvec(&all).expect("names are plain data")))
    }

    /// Its type and scope, as the sheet spells them.
    pub fn describe(&self, variable: &Variable) -> String {
        let ty = match variable.ty {
            Type::Int => "int",
            Type::Float => "float",
            Type::Bool => "bool",
            Type::Id => "id",
            Type::Enum(index) => &format!("Enum<{}>", self.model.enums[index].name),
        };
        match variable.scope {
            Scope::Agent | Scope::PackSize => ty.to_owned(),
            Scope::Flag => format!("{ty}, flag, read only"),
            Scope::Signal => format!("{ty}, signal"),
            Scope::Group => format!("{ty}, group"),
        }
    }
}

pub fn enum_of(variable: &Variable) -> Option<usize> {
    if let Type::Enum(index) = variable.ty { Some(index) } else { None }
}

/// A name for a number, in any language.
#[derive(serde::Serialize)]
pub struct Constant {
    pub identifier: String,
    pub value: i32,
    pub comment: String,
}
