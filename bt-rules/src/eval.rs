//! The value of an expression, by the same rules as the generated code.

use crate::math;
use crate::model::Constant::{self, Bool, Float, Int};
use crate::model::{Expr, Function, Model, Operator, Site, Type};
use crate::random::Draw;

/// What an expression reads, indexed as in the [`Model`]. `None` is unknown.
pub trait Inputs {
    fn stat(&self, index: usize) -> Option<Constant>;
    fn variable(&self, index: usize) -> Option<Constant>;
    fn previous(&self, index: usize) -> Option<Constant>;

    fn draw(&self, _site: Site) -> Option<Draw> {
        None
    }
}

/// Inputs with no draws. Whatever is left out is unknown.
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

/// `None` if the value depends on a condition written in Rust, or on something that `inputs` doesn't know.
pub fn evaluate_with(model: &Model, expr: &Expr, inputs: &mut impl Inputs) -> Option<Constant> {
    Evaluator { model, inputs }.get(expr)
}

/// `+`, `-`, `*` or `/`. `None` if the operands don't have a type that it takes.
pub fn operate(operator: Operator, a: Constant, b: Constant) -> Option<Constant> {
    match (a, b) {
        (Int(a), Int(b)) => operate_on_ints(operator, a, b).map(Int),
        (Float(a), Float(b)) => operate_on_floats(operator, a, b).map(Float),
        _ => None,
    }
}

#[inline]
fn operate_on_ints(operator: Operator, a: i32, b: i32) -> Option<i32> {
    match operator {
        Operator::Add => Some(a.saturating_add(b)),
        Operator::Subtract => Some(a.saturating_sub(b)),
        Operator::Multiply => Some(a.saturating_mul(b)),
        _ => None,
    }
}

#[inline]
fn operate_on_floats(operator: Operator, a: f32, b: f32) -> Option<f32> {
    match operator {
        Operator::Add => Some(a + b),
        Operator::Subtract => Some(a - b),
        Operator::Multiply => Some(a * b),
        Operator::Divide => Some(math::divide(a, b)),
        _ => None,
    }
}

struct Evaluator<'a, I> {
    model: &'a Model,
    inputs: &'a mut I,
}

impl<I: Inputs> Evaluator<'_, I> {
    #[inline(always)]
    fn get<T: Typed>(&mut self, expr: &Expr) -> Option<T> {
        // Most operands are one of these, and cost no call.
        match expr {
            Expr::Constant(constant) => T::of(*constant),
            Expr::Stat(index) => T::of(self.inputs.stat(*index)?),
            Expr::Variable(index) => T::of(self.inputs.variable(*index)?),
            Expr::Previous(index) => T::of(self.inputs.previous(*index)?),
            _ => T::compute(self, expr),
        }
    }

    #[inline(always)]
    fn both<T: Typed>(&mut self, operands: &[Expr]) -> Option<(T, T)> {
        Some((self.get(operands.first()?)?, self.get(operands.get(1)?)?))
    }

    fn choose<T: Typed>(&mut self, arguments: &[Expr]) -> Option<T> {
        let branch = if self.get(arguments.first()?)? { 1 } else { 2 };
        self.get(arguments.get(branch)?)
    }

    #[inline(always)]
    fn compare<T: Typed + PartialOrd>(&mut self, operator: Operator, operands: &[Expr]) -> Option<bool> {
        let (a, b) = self.both::<T>(operands)?;
        match operator {
            Operator::Equal => Some(a == b),
            Operator::NotEqual => Some(a != b),
            Operator::Less => Some(a < b),
            Operator::LessOrEqual => Some(a <= b),
            Operator::Greater => Some(a > b),
            Operator::GreaterOrEqual => Some(a >= b),
            _ => None,
        }
    }
}

/// What an expression can be evaluated as. Bools and numbers pass in registers, which a [`Constant`] doesn't.
trait Typed: Sized {
    fn of(constant: Constant) -> Option<Self>;

    /// The value of an operator, a call or a named condition.
    fn compute(it: &mut Evaluator<impl Inputs>, expr: &Expr) -> Option<Self>;
}

impl Typed for bool {
    #[inline(always)]
    fn of(constant: Constant) -> Option<Self> {
        if let Bool(value) = constant { Some(value) } else { None }
    }

    fn compute(it: &mut Evaluator<impl Inputs>, expr: &Expr) -> Option<Self> {
        match expr {
            &Expr::Condition(index) => it.get(&it.model.conditions[index].when.as_ref()?.value),
            Expr::Binary(operator, Type::Int, operands) => it.compare::<i32>(*operator, &**operands),
            Expr::Binary(operator, Type::Float, operands) => it.compare::<f32>(*operator, &**operands),
            Expr::Binary(operator @ (Operator::And | Operator::Or), _, operands) => {
                // One known operand can decide.
                let (deciding, a) = (Some(*operator == Operator::Or), it.get(&operands[0]));
                let b = if a == deciding { a } else { it.get(&operands[1]) };
                if b == deciding { b } else { a.and(b) }
            }
            Expr::Binary(operator, _, operands) => {
                it.both::<Constant>(&**operands).map(|(a, b)| (a == b) == (*operator == Operator::Equal))
            }
            Expr::Call(Function::Not, _, arguments) => it.get(arguments.first()?).map(|value: bool| !value),
            Expr::Call(Function::If, _, arguments) => it.choose(arguments),
            Expr::Call(Function::Chance(site), _, arguments) => {
                Some(it.inputs.draw(*site)?.chance(it.get(arguments.first()?)?))
            }
            _ => None,
        }
    }
}

impl Typed for i32 {
    #[inline(always)]
    fn of(constant: Constant) -> Option<Self> {
        if let Int(value) = constant { Some(value) } else { None }
    }

    fn compute(it: &mut Evaluator<impl Inputs>, expr: &Expr) -> Option<Self> {
        let (function, arguments) = match expr {
            Expr::Binary(operator, _, operands) => {
                return it.both(&**operands).and_then(|(a, b)| operate_on_ints(*operator, a, b));
            }
            Expr::Call(function, _, arguments) => (*function, arguments),
            _ => return None,
        };
        match function {
            Function::If => it.choose(arguments),
            Function::Negate => it.get(arguments.first()?).map(Self::saturating_neg),
            Function::Abs => it.get(arguments.first()?).map(Self::saturating_abs),
            Function::Round => it.get(arguments.first()?).map(math::round),
            Function::Floor => it.get(arguments.first()?).map(math::floor),
            Function::Min => it.both(arguments).map(|(a, b)| math::min(a, b)),
            Function::Max => it.both(arguments).map(|(a, b)| math::max(a, b)),
            Function::Mod => it.both(arguments).map(|(a, b)| math::modulo(a, b)),
            Function::Random(site) => it.inputs.draw(site).zip(it.both(arguments)).map(|(draw, (a, b))| draw.int(a, b)),
            Function::Not | Function::ToFloat | Function::Chance(_) => None,
        }
    }
}

impl Typed for f32 {
    #[inline(always)]
    fn of(constant: Constant) -> Option<Self> {
        if let Float(value) = constant { Some(value) } else { None }
    }

    fn compute(it: &mut Evaluator<impl Inputs>, expr: &Expr) -> Option<Self> {
        let (function, arguments) = match expr {
            Expr::Binary(operator, _, operands) => {
                return it.both(&**operands).and_then(|(a, b)| operate_on_floats(*operator, a, b));
            }
            Expr::Call(function, _, arguments) => (*function, arguments),
            _ => return None,
        };
        match function {
            Function::If => it.choose(arguments),
            Function::Negate => it.get(arguments.first()?).map(|value: Self| -value),
            Function::Abs => it.get(arguments.first()?).map(Self::abs),
            Function::ToFloat => it.get(arguments.first()?).map(|value: i32| value as Self),
            Function::Min => it.both(arguments).map(|(a, b)| math::min(a, b)),
            Function::Max => it.both(arguments).map(|(a, b)| math::max(a, b)),
            Function::Mod => it.both(arguments).map(|(a, b)| math::modulo_float(a, b)),
            Function::Random(site) => {
                it.inputs.draw(site).zip(it.both(arguments)).map(|(draw, (a, b))| draw.float(a, b))
            }
            Function::Not | Function::Round | Function::Floor | Function::Chance(_) => None,
        }
    }
}

impl Typed for Constant {
    #[inline(always)]
    fn of(constant: Constant) -> Option<Self> {
        Some(constant)
    }

    fn compute(it: &mut Evaluator<impl Inputs>, expr: &Expr) -> Option<Self> {
        let ty = match expr {
            Expr::Call(Function::If, _, arguments) => return it.choose(arguments),
            Expr::Call(Function::Round | Function::Floor, ..) => Type::Int,
            Expr::Call(Function::ToFloat, ..) => Type::Float,
            Expr::Call(Function::Not | Function::Chance(_), ..) => Type::Bool,
            Expr::Call(_, ty, _) => *ty,
            Expr::Binary(Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide, ty, _) => *ty,
            _ => Type::Bool,
        };
        match ty {
            Type::Int => i32::compute(it, expr).map(Int),
            Type::Float => f32::compute(it, expr).map(Float),
            _ => bool::compute(it, expr).map(Bool),
        }
    }
}
