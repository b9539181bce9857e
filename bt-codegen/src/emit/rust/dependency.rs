//! How much the vector path can know about an expression from the blackboard alone.

use bt_rules::model::{Expr, Function, Model, Operator, Type};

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

/// Whether the term is a condition that the game answers in Rust.
pub fn is_code(model: &Model, term: &Expr) -> bool {
    matches!(*term, Expr::Condition(index) if model.conditions[index].when.is_none())
}

/// What the vector path evaluates for a condition that can change: itself, or else its guard.
pub fn tracked(model: &Model, condition: &Expr) -> Option<Expr> {
    if dependency(model, condition) == Dependency::Stats { None } else { guard(model, condition) }
}

/// A condition without draws or leaves that holds whenever this one does: `hit` for `hit and chance(20%)`.
pub fn guard(model: &Model, condition: &Expr) -> Option<Expr> {
    match condition {
        _ if dependency(model, condition) != Dependency::Anything => Some(condition.clone()),
        Expr::Binary(operator @ (Operator::And | Operator::Or), _, operands) => {
            match (operator, operands.each_ref().map(|operand| guard(model, operand))) {
                (_, [Some(left), Some(right)]) => Some(Expr::Binary(*operator, Type::Bool, Box::new([left, right]))),
                (Operator::And, [left, right]) => left.or(right),
                _ => None,
            }
        }
        Expr::Condition(index) => guard(model, &model.conditions[*index].when.as_ref()?.value),
        _ => None,
    }
}
