//! Error: a named condition that uses itself, or an expression too deep or too large with its conditions written out.

use bt_rules::model::{Expr, Function};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics, Location};
use crate::limits::{NESTING, NODES};

#[derive(Clone, Copy, Default)]
struct Size {
    depth: usize,
    terms: usize,
}

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let conditions = &context.model.conditions;
    for cycle in &context.conditions.cycles {
        let path = cycle.describe(|index| &conditions[index].name);
        let errors =
            conditions[cycle.from].when.iter().map(|when| when.error(format!("a condition uses itself: {path}")));
        diagnostics.extend(errors.map(|error| error.help("write out what it means instead")));
    }
    // `None` for a condition with an error, which those that use it don't repeat.
    let mut sizes = vec![None; conditions.len()];
    for &index in &context.conditions.inner_first {
        sizes[index] = match &conditions[index].when {
            Some(when) => within_limits(&when.value, &when.at, &sizes, diagnostics),
            None => Some(Size::default()),
        };
    }
    let named = conditions.iter().filter(|condition| condition.when.is_some()).count();
    for (expr, at) in context.typed_expressions().skip(named) {
        within_limits(expr, at, &sizes, diagnostics);
    }
    for variable in &context.model.variables {
        within_limits(&variable.default, &context.draft.cell(&variable.at, "default").at, &sizes, diagnostics);
    }
}

fn within_limits(
    expr: &Expr,
    at: &Location,
    conditions: &[Option<Size>],
    diagnostics: &mut Diagnostics,
) -> Option<Size> {
    let size = measure(expr, conditions)?;
    let excess = match size {
        Size { depth, .. } if depth > NESTING => format!("{NESTING} levels"),
        Size { terms, .. } if terms > NODES => format!("{NODES} terms"),
        _ => return Some(size),
    };
    let message = format!("this expression has more than {excess}, counting those of the conditions that it names");
    diagnostics.push(Diagnostic::error(at.clone(), message).help("simplify it, or keep a part of it in a variable"));
    None
}

fn measure(expr: &Expr, conditions: &[Option<Size>]) -> Option<Size> {
    let inside = match expr {
        Expr::Condition(index) => conditions[*index]?,
        Expr::Call(Function::ToFloat, _, int) => return measure(&int[0], conditions),
        _ if expr.operands().is_empty() => return Some(Size { depth: 0, terms: 1 }),
        _ => expr.operands().iter().try_fold(Size::default(), |sum, operand| {
            let size = measure(operand, conditions)?;
            Some(Size { depth: sum.depth.max(size.depth), terms: sum.terms.saturating_add(size.terms) })
        })?,
    };
    Some(Size { depth: inside.depth + 1, terms: inside.terms.saturating_add(1) })
}
