//! Blackboard variables by number, for what can't name their fields: snapshots, scenarios and the C interface.

#![allow(missing_docs)]

pub use bt_rules::Value;

use crate::Roster;

/// Describes one field of a generated blackboard.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: &'static str,
    pub ty: Type,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Float,
    Bool,
    /// The names of the members.
    Enum(&'static [&'static str]),
    Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Agent,
    Signal,
    Group,
    /// Set from the running actions. The game only reads it.
    Flag,
    /// Kept for the rules and not in the sheet: what `prev` and `pack_size()` read, the timers of cooldown groups, and
    /// what clients were last sent.
    Internal,
}

/// A write to a group variable, put off until the tick is over.
#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub variable: usize,
    pub how: Assignment,
    pub value: Value,
}

#[derive(Clone, Copy, Debug)]
pub enum Assignment {
    Set,
    Add,
    Subtract,
}

impl Write {
    #[inline]
    pub fn apply<G: Roster>(self, blackboard: &mut G::Blackboard) {
        let value = match (self.how, G::get(blackboard, self.variable), self.value) {
            (Assignment::Add, Some(Value::Int(a)), Value::Int(b)) => Value::Int(a.saturating_add(b)),
            (Assignment::Add, Some(Value::Float(a)), Value::Float(b)) => Value::Float(a + b),
            (Assignment::Subtract, Some(Value::Int(a)), Value::Int(b)) => Value::Int(a.saturating_sub(b)),
            (Assignment::Subtract, Some(Value::Float(a)), Value::Float(b)) => Value::Float(a - b),
            _ => self.value,
        };
        G::set(blackboard, self.variable, value);
    }
}
