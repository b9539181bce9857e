//! Warning: a whole number that is compared with a fraction, as in `hp < 0.5` for half of its health.

use bt_rules::model::{Constant, Expr, Function, Model, Operator};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formula::print;

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (expr, at) in context.typed_expressions() {
        if let Some((message, help)) = expr.terms().find_map(|term| mismatch(context.model, term)) {
            diagnostics.push(Diagnostic::warning(at.clone(), message).quote(context.draft.text(at)).help(help));
        }
    }
}

fn mismatch(model: &Model, term: &Expr) -> Option<(String, String)> {
    let Expr::Binary(operator, _, operands) = term else { return None };
    let ([Expr::Call(Function::ToFloat, _, whole), Expr::Constant(Constant::Float(fraction))]
    | [Expr::Constant(Constant::Float(fraction)), Expr::Call(Function::ToFloat, _, whole)]) = &**operands
    else {
        return None;
    };
    let is_share = 0.0 < *fraction && *fraction < 1.0;
    let outcome = match operator {
        Operator::Equal | Operator::NotEqual if fraction.fract() != 0.0 => "so it never equals",
        Operator::Less | Operator::LessOrEqual | Operator::Greater | Operator::GreaterOrEqual if is_share => {
            "so only 0 and less are below"
        }
        _ => return None,
    };
    let help = match is_share {
        true => format!("for a share, say of what, as in `max_hp * {fraction}`; otherwise write a whole number"),
        false => "write a whole number, or make it a `float`".to_owned(),
    };
    Some((format!("`{}` is a whole number, {outcome} {fraction}", print(model, &whole[0])), help))
}
