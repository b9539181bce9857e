//! The calls that read and write variables, for one agent or a whole pool.

use core::marker::PhantomData;

use super::agents::no_agent;
use super::failure::{Code, Result};
use super::scalar::Scalar;
use super::{In, Length, Library, Out, names};
use crate::variable::{Scope, Type, Value, Variable};
use crate::{AgentId, Playable, Roster};

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    pub fn get<T: Scalar>(&self, world: u64, agent: u64, variable: i32, value: Out<T>) -> Result {
        self.with(world, |zone| {
            let field = self.field(variable)?;
            let blackboard = zone.world.blackboard(AgentId::from_bits(agent)).ok_or_else(|| no_agent(agent))?;
            value.put(|| Ok(field.get(&blackboard)))
        })
    }

    pub fn set<T: Scalar>(&self, world: u64, agent: u64, variable: i32, value: T) -> Result {
        self.with(world, |zone| {
            let field = self.field(variable)?;
            field.check(&[value])?;
            let set = |blackboard: &mut G::Blackboard| field.set(blackboard, value);
            zone.world.update(AgentId::from_bits(agent), set).ok_or_else(|| no_agent(agent))
        })
    }

    pub fn read<T: Scalar>(
        &self,
        world: u64,
        monster: i32,
        variable: i32,
        values: Out<T>,
        capacity: Length,
        count: Out<usize>,
    ) -> Result {
        self.with(world, |zone| {
            let (field, pool) = (self.field(variable)?, zone.world.pool(names::monster::<G>(monster)?));
            values.fill(capacity, count, pool.len(), pool.blackboards().map(|blackboard| field.get(&blackboard)))
        })
    }

    pub fn write<T: Scalar>(&self, world: u64, monster: i32, variable: i32, values: In<T>, count: Length) -> Result {
        self.with(world, |zone| {
            let (field, values) = (self.field(variable)?, values.items(count)?);
            let mut pool = zone.world.pool(names::monster::<G>(monster)?);
            let (given, due) = (values.len(), pool.len());
            if given != due {
                return Err(Code::Argument.because(format_args!("there are {given} values for {due} agents")));
            }
            field.check(values)?;
            pool.update(|index, blackboard| field.set(blackboard, values[index]));
            Ok(())
        })
    }

    fn field<T: Scalar>(&self, number: i32) -> Result<Field<G, T>> {
        let missing = || Code::Argument.because(format_args!("there is no variable number {number}"));
        let members = *names::item(self.members, number).ok_or_else(missing)?;
        let (index, variable) = (number as usize, G::VARIABLES[number as usize]);
        let (ty, members) = match variable.ty {
            Type::Int => (i32::NAME, None),
            Type::Enum(_) => (i32::NAME, Some(members)),
            Type::Float => (f32::NAME, None),
            Type::Bool => (u8::NAME, None),
            Type::Id => (u64::NAME, None),
        };
        if ty != T::NAME {
            return Err(Code::Type.because(format_args!("`{}` passes as {ty}, not as {}", variable.name, T::NAME)));
        }
        Ok(Field { index, members, types: PhantomData })
    }
}

/// A variable that is known to pass as a `T`.
struct Field<G, T> {
    index: usize,
    /// The host knows an enum's members by their values in the sheet, and the runtime by their positions.
    members: Option<&'static [i32]>,
    types: PhantomData<(G, T)>,
}

impl<G: Roster, T: Scalar> Field<G, T> {
    fn get(&self, blackboard: &G::Blackboard) -> T {
        let value = match (G::get(blackboard, self.index), self.members) {
            (Some(Value::Member(position)), Some(members)) => Some(Value::Int(members[position as usize])),
            (value, _) => value,
        };
        value.and_then(T::from_value).expect("the variable's type was checked")
    }

    /// Goes before any write, so that a refused call changes nothing.
    fn check(&self, values: &[T]) -> Result {
        let Variable { name, scope, .. } = G::VARIABLES[self.index];
        if scope == Scope::Flag {
            return Err(Code::Type.because(format_args!("`{name}` is a flag, which only the running actions set")));
        }
        let Some(position) = values.iter().position(|&value| self.value(value).is_none()) else { return Ok(()) };
        Err(Code::Argument.because(format_args!("{} is no member of the enum of `{name}`", values[position])))
    }

    #[inline]
    fn set(&self, blackboard: &mut G::Blackboard, value: T) {
        self.value(value).and_then(|value| G::set(blackboard, self.index, value));
    }

    #[inline]
    fn value(&self, value: T) -> Option<Value> {
        match (value.into_value(), self.members) {
            (Value::Int(int), Some(members)) => Some(Value::Member(members.iter().position(|&it| it == int)? as u32)),
            (value, _) => Some(value),
        }
    }
}
