//! The blackboard of a fight: what the scenario writes to it, and what it held at each moment.

use std::cell::LazyCell;
use std::mem;

use bt_rules::Value;
use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Expr, Scope, Type};
use bt_rules::random::{Draw, mix};
use bt_sheets::hash::stable_hash;

use super::Fight;
use crate::game::Moment;
use crate::scenario::{Schedule, Write};

impl Fight<'_> {
    pub(super) fn apply_rows(&mut self) {
        self.rows.clear();
        self.writes.clear();
        while let Some(row) = self.schedule.next(self.tick) {
            self.rows.push(row);
            row.answers.iter().for_each(|&(part, answer)| self.agent.stand_in(part, answer));
        }
        let writes = self.rows.iter().flat_map(|row| &row.writes);
        let reads = writes.clone().any(|write| !matches!(write.value, Expr::Constant(_)));
        let previous = if reads { self.variables(Moment::After) } else { Vec::new() };
        for write in writes {
            let value = match write.value {
                Expr::Constant(value) => value,
                _ => self.changed_value(write, &previous),
            };
            self.agent.set(write.variable, value);
            self.writes.push((write.variable, value));
        }
    }

    /// Its draws depend on no index into the model, so that two versions of the sheets get the same ones.
    fn changed_value(&self, write: &Write, previous: &[Constant]) -> Constant {
        let (model, variables) = (self.kind.model, self.variables(Moment::After));
        let earlier = self.writes.iter().filter(|&&(variable, _)| variable == write.variable).count();
        let draw = Draw(mix(self.seed, stable_hash(&model.variables[write.variable].name)));
        let values = Values { stats: &self.kind.monster.stats, variables: &variables, previous };
        write.evaluate(model, values, draw.fork(self.tick.into()).fork(earlier as u64))
    }

    pub(super) fn react(&mut self) {
        let mut schedule = mem::replace(&mut self.schedule, Schedule::new(&[], 0));
        let blackboards = LazyCell::new(|| (self.outcome(), self.variables(Moment::Previous)));
        schedule.react(self.tick, self.events.iter().map(|event| (event.verb, event.action)), |condition| {
            let values =
                Values { stats: &self.kind.monster.stats, variables: &blackboards.0, previous: &blackboards.1 };
            evaluate(self.kind.model, condition, values) == Some(Constant::Bool(true))
        });
        drop(blackboards);
        self.schedule = schedule;
    }

    pub fn variables(&self, moment: Moment) -> Vec<Constant> {
        (0..self.kind.model.variables.len()).map(|variable| self.variable(variable, moment)).collect()
    }

    /// The variables as the tick left them, with the signals and flags that it saw.
    pub fn outcome(&self) -> Vec<Constant> {
        let moments = self.kind.model.variables.iter().map(|variable| match variable.scope {
            Scope::Signal | Scope::Flag => Moment::Decision(self.decisions.len() - 1),
            Scope::Agent | Scope::Group | Scope::PackSize => Moment::After,
        });
        moments.enumerate().map(|(variable, moment)| self.variable(variable, moment)).collect()
    }

    /// Lends the [`outcome`](Self::outcome), with all else that an expression may read.
    pub fn with_outcome<T>(&self, read: impl FnOnce(Values) -> T) -> T {
        let (variables, previous) = (self.outcome(), self.variables(Moment::Previous));
        read(Values { stats: &self.kind.monster.stats, variables: &variables, previous: &previous })
    }

    fn variable(&self, variable: usize, moment: Moment) -> Constant {
        match (self.agent.get(variable, moment), self.kind.model.variables[variable].ty) {
            (Some(Value::Int(value)), _) => Constant::Int(value),
            (Some(Value::Float(value)), _) => Constant::Float(value),
            (Some(Value::Bool(value)), _) => Constant::Bool(value),
            (Some(Value::Id(value)), _) => Constant::Id(value),
            (Some(Value::Member(member)), Type::Enum(id)) => Constant::Member(id, member as usize),
            _ => unreachable!("the blackboard was made from this model"),
        }
    }
}
