//! The types in which variables cross the boundary.

use crate::variable::Value;

pub trait Scalar: Copy + core::fmt::Display {
    const NAME: &str;

    fn into_value(self) -> Value;
    fn from_value(value: Value) -> Option<Self>;
}

impl Scalar for i32 {
    const NAME: &str = "int";

    fn into_value(self) -> Value {
        Value::Int(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Int(int) = value { Some(int) } else { None }
    }
}

impl Scalar for f32 {
    const NAME: &str = "float";

    fn into_value(self) -> Value {
        Value::Float(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Float(float) = value { Some(float) } else { None }
    }
}

/// C's `bool`. As Rust's, a byte other than 0 or 1 would be undefined behavior.
impl Scalar for u8 {
    const NAME: &str = "bool";

    fn into_value(self) -> Value {
        Value::Bool(self != 0)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Bool(flag) = value { Some(flag.into()) } else { None }
    }
}

impl Scalar for u64 {
    const NAME: &str = "id";

    fn into_value(self) -> Value {
        Value::Id(self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Id(id) = value { Some(id) } else { None }
    }
}
