//! Typed expressions and effects, with every name resolved.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::Value;

/// The type of a variable, stat or expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Int,
    Float,
    Bool,
    /// An index into [`Model::enums`](super::Model::enums).
    Enum(usize),
    Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    Int(i32),
    /// Always finite when it comes from a sheet.
    Float(f32),
    Bool(bool),
    /// The enum, and an index into its members.
    Member(usize, usize),
    /// `none` is 0.
    Id(u64),
}

/// Operands agree in type: where an int meets a float, [`Function::ToFloat`] has been put around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr {
    Constant(Constant),
    Stat(usize),
    Variable(usize),
    Previous(usize),
    /// A row of `Conditions`.
    Condition(usize),
    /// The type is that of the operands.
    Binary(Operator, Type, Box<[Expr; 2]>),
    /// The type is that of the arguments; for `If`, that of the last two.
    Call(Function, Type, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    /// Like `Subtract` and `Multiply`, saturates on ints.
    Add,
    Subtract,
    Multiply,
    /// On floats only. By zero it gives 0.
    Divide,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Function {
    Not,
    /// Like `Abs`, saturates on ints.
    Negate,
    Abs,
    ToFloat,
    /// Float to int, halves away from zero, saturating.
    Round,
    /// Float to int, saturating.
    Floor,
    /// Of two: `if b < a { b } else { a }`.
    Min,
    /// Of two: `if b > a { b } else { a }`.
    Max,
    /// Has the sign of the divisor, as in a spreadsheet. By zero it gives 0.
    Mod,
    If,
    /// Takes a float from 0 to 1.
    Chance(Site),
    Random(Site),
}

/// The place of a random draw: a hash of its row's key, its column and its position in the cell, so that moving
/// rows or changing the file format leaves the draws alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Statement {
    /// The value has the variable's type.
    Assign {
        variable: usize,
        how: Assignment,
        value: Expr,
    },
    Despawn,
    /// An index into [`Model::trees`](super::Model::trees).
    Reset(usize),
    ResetAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assignment {
    Set,
    Add,
    Subtract,
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn operands(&self) -> &[Expr] {
        match self {
            Self::Binary(_, _, operands) => operands.as_slice(),
            Self::Call(_, _, arguments) => arguments,
            _ => &[],
        }
    }
}

impl From<Constant> for Value {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Int(value) => Self::Int(value),
            Constant::Float(value) => Self::Float(value),
            Constant::Bool(value) => Self::Bool(value),
            Constant::Member(_, member) => Self::Member(member as u32),
            Constant::Id(value) => Self::Id(value),
        }
    }
}
