//! A condition with the values that decide it.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Expr, Function, Model, Operator};
use bt_sheets::formula::print_with_values;

use crate::fight::Fight;
use crate::game::Moment;

/// Named conditions are spelt out this deep, which bounds the text.
const DEPTH: u32 = 3;

/// The parts of `expr` that make it `truth`, as in `hp 280 < 300`.
pub fn evidence(model: &Model, expr: &Expr, values: Values, truth: bool) -> String {
    print_with_values(model, &Digest { model, values }.deciding(expr, truth, DEPTH), values)
}

impl Fight<'_> {
    /// Lends the values that one of the tick's decisions saw.
    fn seen_by<T>(&self, decision: usize, read: impl FnOnce(Values) -> T) -> T {
        let (variables, previous) = (self.variables(Moment::Decision(decision)), self.variables(Moment::Previous));
        read(Values { stats: &self.kind.monster.stats, variables: &variables, previous: &previous })
    }

    /// For a condition that the tick didn't test. `None` if it depends on a draw or on Rust.
    pub(super) fn holds(&self, decision: usize, expr: &Expr) -> Option<bool> {
        self.seen_by(decision, |values| Some(evaluate(self.kind.model, expr, values)? == Constant::Bool(true)))
    }

    pub(super) fn evidence(&self, decision: usize, expr: &Expr, truth: bool) -> String {
        self.seen_by(decision, |values| evidence(self.kind.model, expr, values, truth))
    }
}

struct Digest<'a> {
    model: &'a Model,
    values: Values<'a>,
}

impl Digest<'_> {
    fn deciding(&self, expr: &Expr, truth: bool, depth: u32) -> Expr {
        match expr {
            Expr::Condition(index) if depth > 0 => match &self.model.conditions[*index].when {
                Some(when) => self.deciding(&when.value, truth, depth - 1),
                None => expr.clone(),
            },
            Expr::Call(Function::Not, ty, arguments) => {
                Expr::Call(Function::Not, *ty, vec![self.deciding(&arguments[0], !truth, depth)])
            }
            Expr::Binary(operator @ (Operator::And | Operator::Or), ty, operands) => {
                let disagrees = |it| evaluate(self.model, it, self.values) == Some(Constant::Bool(!truth));
                match &**operands {
                    [idle, other] | [other, idle] if disagrees(idle) => self.deciding(other, truth, depth),
                    both => {
                        Expr::Binary(*operator, *ty, both.each_ref().map(|it| self.deciding(it, truth, depth)).into())
                    }
                }
            }
            Expr::Binary(operator, ty, operands) => {
                Expr::Binary(*operator, *ty, operands.each_ref().map(|operand| self.worked_out(operand)).into())
            }
            _ => expr.clone(),
        }
    }

    /// `max_hp * 30%` as 300.
    fn worked_out(&self, expr: &Expr) -> Expr {
        let is_sum = matches!(expr, Expr::Binary(..));
        let value = evaluate(self.model, expr, Values { stats: self.values.stats, ..Values::default() });
        value.filter(|_| is_sum).map_or_else(|| expr.clone(), Expr::Constant)
    }
}
