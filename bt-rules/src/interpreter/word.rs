//! A value without its type, which fits in a register.

use crate::Value;
use crate::model::{Constant, Type};

/// The bits of a number or an id, 0 or 1 for a bool, or the position of a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word(pub u64);

impl Word {
    #[inline]
    pub fn int(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub fn float(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    #[inline]
    pub fn bool(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn constant(self, ty: Type) -> Constant {
        match ty {
            Type::Int => Constant::Int(self.int()),
            Type::Float => Constant::Float(self.float()),
            Type::Bool => Constant::Bool(self.bool()),
            Type::Enum(id) => Constant::Member(id, self.0 as usize),
            Type::Id => Constant::Id(self.0),
        }
    }
}

impl From<i32> for Word {
    #[inline]
    fn from(value: i32) -> Self {
        Self(value.cast_unsigned().into())
    }
}

impl From<f32> for Word {
    #[inline]
    fn from(value: f32) -> Self {
        Self(value.to_bits().into())
    }
}

impl From<bool> for Word {
    #[inline]
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl From<Value> for Word {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Int(value) => value.into(),
            Value::Float(value) => value.into(),
            Value::Bool(value) => value.into(),
            Value::Member(member) => Self(member.into()),
            Value::Id(id) => Self(id),
        }
    }
}

impl From<Constant> for Word {
    #[inline]
    fn from(constant: Constant) -> Self {
        Value::from(constant).into()
    }
}
