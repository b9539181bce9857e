//! Warning: a pattern that can never be chosen.

use bt_rules::model::{Constant, Expr, Formula, Function, Interrupt, Pattern};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for patterns in context.model.trees.iter().map(|tree| tree.patterns()) {
        let has_cancel_to = patterns.iter().any(|pattern| pattern.cancel_to.is_some());
        // After a `cancel_to`, a lower pattern can interrupt where a higher one only waits.
        let hides_others =
            |it: &&Pattern| is_unlimited(context, it) && !(has_cancel_to && it.interrupt == Interrupt::Never);
        let unlimited: Vec<_> = patterns.iter().filter(hides_others).collect();
        for (index, pattern) in patterns.iter().enumerate() {
            if has_cancel_to && patterns.iter().any(|other| other.cancel_to == Some(index)) {
                continue;
            }
            let hidden = || unlimited.iter().find(|higher| hides(context, higher, pattern));
            let (reason, help) = match never_ready(context, pattern) {
                Some(reason) => (reason.to_owned(), "correct that, or comment the row out with `#`".to_owned()),
                None => {
                    let Some(Pattern { name, .. }) = hidden() else { continue };
                    let help = format!("give `{name}` a narrower `when` or a `cooldown`, or change a priority");
                    (format!("`{name}` has a higher priority, and is ready whenever it is"), help)
                }
            };
            let message = format!("`{}` can never be chosen: {reason}", pattern.name);
            diagnostics.push(Diagnostic::warning(pattern.at.clone(), message).quote(&pattern.name).help(help));
        }
    }
}

fn never_ready(context: &Context, pattern: &Pattern) -> Option<&'static str> {
    let is = |formula, value| context.constant(formula) == Some(value);
    let reasons = [
        (is(&pattern.when, Constant::Bool(false)), "its `when` never holds"),
        (is(&pattern.cancel_when, Constant::Bool(true)), "its `cancel_when` always holds"),
        (agree(context, &pattern.when, &pattern.cancel_when), "its `cancel_when` holds whenever its `when` does"),
        (is(&pattern.weight, Constant::Float(0.0)), "its `weight` is 0"),
        (is(&pattern.uses, Constant::Int(0)), "its `uses` is 0"),
    ];
    reasons.into_iter().find(|&(applies, _)| applies).map(|(_, reason)| reason)
}

/// Whether its `when` alone decides that it is ready.
fn is_unlimited(context: &Context, pattern: &Pattern) -> bool {
    let Pattern { cancel_when, cooldown, first_delay, uses, weight, .. } = pattern;
    [cancel_when, cooldown, first_delay, uses].iter().all(|limit| limit.is_none())
        && pattern.cooldown_group.is_none()
        && (weight.is_none() || context.constant(weight).and_then(Constant::number) > Some(0.0))
}

fn hides(context: &Context, higher: &Pattern, lower: &Pattern) -> bool {
    higher.priority > lower.priority
        && (higher.when.is_none()
            || context.constant(&higher.when) == Some(Constant::Bool(true))
            || (lower.interrupt != Interrupt::Buffered && agree(context, &higher.when, &lower.when)))
}

fn agree(context: &Context, a: &Option<Formula>, b: &Option<Formula>) -> bool {
    let draws = |term: &Expr| matches!(term, Expr::Call(Function::Chance(_) | Function::Random(_), ..));
    a.as_ref().zip(b.as_ref()).is_some_and(|(a, b)| a.value == b.value && !context.model.terms(&a.value).any(draws))
}
