//! Warning: `chance()` in a row that interrupts, with nothing to keep it from being rolled on every tick.

use bt_rules::model::{Expr, Function, Interrupt};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(Context { model, draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    for patterns in draft.typed_trees.iter().map(|tree| tree.patterns()) {
        let lowest = patterns.iter().map(|pattern| pattern.priority).min();
        let interrupting = patterns.iter().filter(|it| it.interrupt != Interrupt::Never && Some(it.priority) > lowest);
        for when in interrupting.filter_map(|pattern| pattern.when.as_ref()) {
            let rolls = model.terms(&when.value).any(|term| matches!(term, Expr::Call(Function::Chance(_), ..)));
            if rolls && !model.terms(&when.value).any(|term| model.is_momentary(term)) {
                let message = "this `chance` is rolled on every tick while a lower pattern runs, so it soon comes up";
                let help =
                    "tie it to a signal, as in `hit && chance(20%)`, set `interrupt` to `never`, or use `weight`";
                diagnostics.push(when.warning(message).help(help));
            }
        }
    }
}
