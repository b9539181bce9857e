//! The value of an expression, by the same rules as the generated code.

use crate::math;
use crate::model::Constant::{self, Bool, Float, Int};
use crate::model::{Expr, Function, Model, Operator, Site};
use crate::random::Draw;

/// What an expression reads, indexed as in the [`Model`]. `None` is unknown.
pub trait Inputs {
    fn stat(&self, index: usize) -> Option<Constant>;
    fn variable(&self, index: usize) -> Option<Constant>;
    fn previous(&self, index: usize) -> Option<Constant>;

    /// The answer of a condition that is written in Rust.
    fn code(&mut self, _condition: usize) -> Option<bool> {
        None
    }

    fn draw(&self, _site: Site) -> Option<Draw> {
        None
    }
}

/// Inputs with no draws and no Rust. Whatever is left out is unknown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Values<'a> {
    /// One monster's stats.
    pub stats: &'a [Option<Constant>],
    /// The blackboard now.
    pub variables: &'a [Constant],
    /// The blackboard as the last tick left it.
    pub previous: &'a [Constant],
}

impl Inputs for Values<'_> {
    fn stat(&self, index: usize) -> Option<Constant> {
        *self.stats.get(index)?
    }

    fn variable(&self, index: usize) -> Option<Constant> {
        self.variables.get(index).copied()
    }

    fn previous(&self, index: usize) -> Option<Constant> {
        self.previous.get(index).copied()
    }
}

/// `None` if the value depends on a random draw, a condition written in Rust, or something that `values` lacks.
pub fn evaluate(model: &Model, expr: &Expr, mut values: Values) -> Option<Constant> {
    evaluate_with(model, expr, &mut values)
}

/// `None` if the value depends on something that `inputs` doesn't know.
#[inline(always)]
pub fn evaluate_with(model: &Model, expr: &Expr, inputs: &mut impl Inputs) -> Option<Constant> {
    // Most operands are one of these, and cost no call.
    match expr {
        Expr::Constant(constant) => Some(*constant),
        Expr::Stat(index) => inputs.stat(*index),
        Expr::Variable(index) => inputs.variable(*index),
        Expr::Previous(index) => inputs.previous(*index),
        Expr::Condition(index) => condition(model, *index, inputs),
        Expr::Binary(operator, _, operands) => binary(model, *operator, operands, inputs),
        Expr::Call(function, _, arguments) => call(model, *function, arguments, inputs),
    }
}

fn condition(model: &Model, index: usize, inputs: &mut impl Inputs) -> Option<Constant> {
    match &model.conditions[index].when {
        Some(when) => evaluate_with(model, &when.value, inputs),
        None => inputs.code(index).map(Bool),
    }
}

fn binary(model: &Model, operator: Operator, [a, b]: &[Expr; 2], inputs: &mut impl Inputs) -> Option<Constant> {
    let a = evaluate_with(model, a, inputs);
    if let Operator::And | Operator::Or = operator {
        let decides = |value| matches!(value, Some(Bool(value)) if value == (operator == Operator::Or));
        if decides(a) {
            return a;
        }
        let b = evaluate_with(model, b, inputs);
        return if decides(b) { b } else { a.and(b) };
    }
    operate(operator, a?, evaluate_with(model, b, inputs)?)
}

/// Arithmetic or a comparison. `None` if the operands don't have a type that it takes.
#[inline(always)]
pub fn operate(operator: Operator, a: Constant, b: Constant) -> Option<Constant> {
    Some(match (operator, a, b) {
        (Operator::Add, Int(a), Int(b)) => Int(a.saturating_add(b)),
        (Operator::Subtract, Int(a), Int(b)) => Int(a.saturating_sub(b)),
        (Operator::Multiply, Int(a), Int(b)) => Int(a.saturating_mul(b)),
        (Operator::Add, Float(a), Float(b)) => Float(a + b),
        (Operator::Subtract, Float(a), Float(b)) => Float(a - b),
        (Operator::Multiply, Float(a), Float(b)) => Float(a * b),
        (Operator::Divide, Float(a), Float(b)) => Float(math::divide(a, b)),
        (Operator::Equal, ..) => Bool(a == b),
        (Operator::NotEqual, ..) => Bool(a != b),
        (Operator::Less, ..) => Bool(a.number()? < b.number()?),
        (Operator::LessOrEqual, ..) => Bool(a.number()? <= b.number()?),
        (Operator::Greater, ..) => Bool(a.number()? > b.number()?),
        (Operator::GreaterOrEqual, ..) => Bool(a.number()? >= b.number()?),
        _ => return None,
    })
}

fn call(model: &Model, function: Function, arguments: &[Expr], inputs: &mut impl Inputs) -> Option<Constant> {
    let first = evaluate_with(model, arguments.first()?, inputs)?;
    let second = match &arguments[1..] {
        [] => None,
        [then, otherwise] => return evaluate_with(model, if first == Bool(true) { then } else { otherwise }, inputs),
        [second, ..] => Some(evaluate_with(model, second, inputs)?),
    };
    Some(match (function, first, second) {
        (Function::Not, Bool(x), _) => Bool(!x),
        (Function::Negate, Int(x), _) => Int(x.saturating_neg()),
        (Function::Negate, Float(x), _) => Float(-x),
        (Function::Abs, Int(x), _) => Int(x.saturating_abs()),
        (Function::Abs, Float(x), _) => Float(x.abs()),
        (Function::ToFloat, Int(x), _) => Float(x as f32),
        (Function::Round, Float(x), _) => Int(math::round(x)),
        (Function::Floor, Float(x), _) => Int(math::floor(x)),
        (Function::Min, Int(a), Some(Int(b))) => Int(math::min(a, b)),
        (Function::Min, Float(a), Some(Float(b))) => Float(math::min(a, b)),
        (Function::Max, Int(a), Some(Int(b))) => Int(math::max(a, b)),
        (Function::Max, Float(a), Some(Float(b))) => Float(math::max(a, b)),
        (Function::Mod, Int(a), Some(Int(b))) => Int(math::modulo(a, b)),
        (Function::Mod, Float(a), Some(Float(b))) => Float(math::modulo_float(a, b)),
        (Function::Chance(site), Float(probability), _) => Bool(inputs.draw(site)?.chance(probability)),
        (Function::Random(site), Int(a), Some(Int(b))) => Int(inputs.draw(site)?.int(a, b)),
        (Function::Random(site), Float(a), Some(Float(b))) => Float(inputs.draw(site)?.float(a, b)),
        _ => return None,
    })
}
