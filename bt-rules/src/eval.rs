//! The value of an expression, by the same rules as the generated code.

use core::cmp::Ordering;

use crate::math;
use crate::model::Constant::{self, Bool, Float, Int};
use crate::model::{Expr, Function, Model, Operator};

/// What an expression may read, indexed as in the [`Model`]. Whatever is left out is unknown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Values<'a> {
    /// One monster's stats.
    pub stats: &'a [Option<Constant>],
    /// The blackboard now.
    pub variables: &'a [Constant],
    /// The blackboard as the last tick left it.
    pub previous: &'a [Constant],
}

/// `None` if the value depends on a random draw, a condition written in Rust, or something that `values` lacks.
pub fn evaluate(model: &Model, expr: &Expr, values: Values) -> Option<Constant> {
    let value = |expr| evaluate(model, expr, values);
    match expr {
        Expr::Constant(constant) => Some(*constant),
        Expr::Stat(index) => *values.stats.get(*index)?,
        Expr::Variable(index) => values.variables.get(*index).copied(),
        Expr::Previous(index) => values.previous.get(*index).copied(),
        Expr::Condition(index) => value(&model.conditions[*index].when.as_ref()?.value),
        Expr::Binary(operator @ (Operator::And | Operator::Or), _, operands) => {
            let deciding = Some(Bool(*operator == Operator::Or));
            let (a, b) = (value(&operands[0]), value(&operands[1]));
            if a == deciding || b == deciding { deciding } else { a.and(b) }
        }
        Expr::Binary(operator, _, operands) => binary(*operator, value(&operands[0])?, value(&operands[1])?),
        Expr::Call(function, _, arguments) => match arguments.as_slice() {
            [x] => of_one(*function, value(x)?),
            [a, b] => of_two(*function, value(a)?, value(b)?),
            [condition, a, b] => value(if value(condition)? == Bool(true) { a } else { b }),
            _ => None,
        },
    }
}

fn binary(operator: Operator, a: Constant, b: Constant) -> Option<Constant> {
    Some(match (operator, a, b) {
        (Operator::Add, Int(a), Int(b)) => Int(a.saturating_add(b)),
        (Operator::Subtract, Int(a), Int(b)) => Int(a.saturating_sub(b)),
        (Operator::Multiply, Int(a), Int(b)) => Int(a.saturating_mul(b)),
        (Operator::Add, Float(a), Float(b)) => Float(a + b),
        (Operator::Subtract, Float(a), Float(b)) => Float(a - b),
        (Operator::Multiply, Float(a), Float(b)) => Float(a * b),
        (Operator::Divide, Float(a), Float(b)) => Float(if b == 0.0 { 0.0 } else { a / b }),
        (Operator::Equal, ..) => Bool(a == b),
        (Operator::NotEqual, ..) => Bool(a != b),
        (Operator::Less, ..) => Bool(order(a, b).is_some_and(Ordering::is_lt)),
        (Operator::LessOrEqual, ..) => Bool(order(a, b).is_some_and(Ordering::is_le)),
        (Operator::Greater, ..) => Bool(order(a, b).is_some_and(Ordering::is_gt)),
        (Operator::GreaterOrEqual, ..) => Bool(order(a, b).is_some_and(Ordering::is_ge)),
        _ => return None,
    })
}

fn order(a: Constant, b: Constant) -> Option<Ordering> {
    a.number()?.partial_cmp(&b.number()?)
}

fn of_one(function: Function, x: Constant) -> Option<Constant> {
    Some(match (function, x) {
        (Function::Not, Bool(x)) => Bool(!x),
        (Function::Negate, Int(x)) => Int(x.saturating_neg()),
        (Function::Negate, Float(x)) => Float(-x),
        (Function::Abs, Int(x)) => Int(x.saturating_abs()),
        (Function::Abs, Float(x)) => Float(x.abs()),
        (Function::ToFloat, Int(x)) => Float(x as f32),
        (Function::Round, Float(x)) => Int(math::round(x)),
        (Function::Floor, Float(x)) => Int(math::floor(x)),
        _ => return None,
    })
}

fn of_two(function: Function, a: Constant, b: Constant) -> Option<Constant> {
    Some(match (function, a, b) {
        (Function::Min, ..) if order(b, a) == Some(Ordering::Less) => b,
        (Function::Max, ..) if order(b, a) == Some(Ordering::Greater) => b,
        (Function::Min | Function::Max, ..) => a,
        (Function::Mod, _, Int(0) | Float(0.0)) => b,
        (Function::Mod, Int(a), Int(b)) => Int(with_sign_of(b, a.wrapping_rem(b))),
        (Function::Mod, Float(a), Float(b)) => Float(with_sign_of(b, a % b)),
        _ => return None,
    })
}

fn with_sign_of<T: Copy + Default + PartialOrd + core::ops::Add<Output = T>>(divisor: T, remainder: T) -> T {
    let zero = T::default();
    if remainder != zero && (remainder < zero) != (divisor < zero) { remainder + divisor } else { remainder }
}
