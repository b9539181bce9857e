//! How much the vector path can know about an expression from the blackboard alone.

use bt_rules::model::{Expr, Function, Model, Operator, Type};

use super::plan::is_code;

/// What the value of an expression depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependency {
    Stats,
    Blackboard,
    /// Random draws, or the game's leaves.
    Anything,
}

pub fn dependency(model: &Model, expr: &Expr) -> Dependency {
    let of_term = |term: &Expr| match term {
        Expr::Call(Function::Chance(_) | Function::Random(_), ..) => Dependency::Anything,
        _ if is_code(model, term) => Dependency::Anything,
        Expr::Variable(_) | Expr::Previous(_) => Dependency::Blackboard,
        _ => Dependency::Stats,
    };
    model.terms(expr).map(of_term).max().unwrap_or(Dependency::Stats)
}

/// A condition without draws or leaves that holds whenever this one does: `hit` for `hit and chance(20%)`.
pub fn guard(model: &Model, condition: &Expr) -> Option<Expr> {
    match condition {
        Expr::Binary(operator @ (Operator::And | Operator::Or), _, operands) => {
            match (operator, operands.each_ref().map(|operand| guard(model, operand))) {
                (_, [Some(left), Some(right)]) => Some(Expr::Binary(*operator, Type::Bool, Box::new([left, right]))),
                (Operator::And, [left, right]) => left.or(right),
                _ => None,
            }
        }
        _ if dependency(model, condition) != Dependency::Anything => Some(condition.clone()),
        Expr::Condition(index) => guard(model, &model.conditions[*index].when.as_ref()?.value),
        _ => None,
    }
}
