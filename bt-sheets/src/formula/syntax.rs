//! Expressions and effects as they were typed, before names are resolved.

use bt_rules::model::{Assignment, Operator};

use super::Span;

#[derive(Debug)]
pub(super) struct Syntax {
    pub form: Form,
    pub span: Span,
    /// How many operators and calls are nested here.
    pub height: usize,
}

#[derive(Debug)]
pub(super) enum Form {
    /// Typed with no point or exponent. It may not fit an int.
    Whole(f64),
    Decimal(f64),
    /// A number and its unit.
    Duration(Span),
    Bool(bool),
    Name(Span),
    /// `Enum.Member`.
    Member(Span, Span),
    Percent(Box<Syntax>),
    Negate(Box<Syntax>),
    Not(Box<Syntax>),
    Binary(Operator, Box<[Syntax; 2]>),
    Call(Span, Vec<Syntax>),
}

#[derive(Debug)]
pub(super) enum Effect {
    Assign { target: Span, how: Assignment, value: Syntax },
    Despawn,
    Reset(Span),
}

impl Syntax {
    pub fn new(form: Form, span: Span) -> Self {
        let operands = match &form {
            Form::Percent(operand) | Form::Negate(operand) | Form::Not(operand) => std::slice::from_ref(&**operand),
            Form::Binary(_, operands) => operands.as_slice(),
            Form::Call(_, arguments) => arguments,
            _ => &[],
        };
        let height = operands.iter().map(|operand| operand.height + 1).max().unwrap_or(0);
        Self { form, span, height }
    }
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Operand,
}

impl Precedence {
    pub fn of(operator: Operator) -> Self {
        match operator {
            Operator::Or => Self::Or,
            Operator::And => Self::And,
            Operator::Add | Operator::Subtract => Self::Sum,
            Operator::Multiply | Operator::Divide => Self::Product,
            _ => Self::Comparison,
        }
    }

    pub fn tighter(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product | Self::Operand => Self::Operand,
        }
    }
}
