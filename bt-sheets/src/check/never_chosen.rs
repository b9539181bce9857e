//! Warning: a pattern that can never be chosen.

use bt_rules::model::{Constant, Expr, Formula, Function, Interrupt, Pattern, Step};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (tree, patterns) in context.draft.typed_trees.iter().map(|tree| tree.patterns()).enumerate() {
        let has_cancel_to = patterns.iter().any(|pattern| pattern.cancel_to.is_some());
        // After a `cancel_to`, a lower pattern can interrupt where a higher one only waits.
        let hides_others = |it: &&Pattern| {
            context.is_unlimited(it)
                && it.cancel_when.is_none()
                && !(has_cancel_to && it.interrupt == Interrupt::Never)
                && context.steps_in_copies(tree, it).all(|steps| steps.is_some())
        };
        let unlimited: Vec<_> = patterns.iter().filter(hides_others).collect();
        for (index, pattern) in patterns.iter().enumerate() {
            if has_cancel_to && patterns.iter().any(|other| other.cancel_to == Some(index)) {
                continue;
            }
            let hidden = || unlimited.iter().find(|higher| hides(context, higher, pattern));
            let (reason, help) = match never_ready(context, tree, pattern) {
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

fn never_ready(context: &Context, tree: usize, pattern: &Pattern) -> Option<&'static str> {
    let is = |formula, value| context.constant(formula) == Some(value);
    let is_used = context.users(Step::Tree(tree)).next().is_some();
    let lacks_action = is_used && context.steps_in_copies(tree, pattern).all(|steps| steps.is_none());
    let reasons = [
        (lacks_action, "it names a slot that is empty for every monster with this tree"),
        (is(&pattern.when, Constant::Bool(false)), "its `when` never holds"),
        (is(&pattern.cancel_when, Constant::Bool(true)), "its `cancel_when` always holds"),
        (agree(context, &pattern.when, &pattern.cancel_when), "its `cancel_when` holds whenever its `when` does"),
        (is(&pattern.weight, Constant::Float(0.0)), "its `weight` is 0"),
        (is(&pattern.uses, Constant::Int(0)), "its `uses` is 0"),
    ];
    reasons.into_iter().find(|&(applies, _)| applies).map(|(_, reason)| reason)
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
