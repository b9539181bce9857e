//! Warning: a `speed` that is out of range, or that looks like a percentage without its sign.

use bt_rules::model::{Formula, Step};
use bt_rules::timing::Speed;

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

/// No animation is meant to play this many times as fast, but `50` may well be meant as 50%.
const SUSPECT: f32 = 20.0;

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let found = context.actions().map(|index| {
        let speed = context.model.actions[index].speed.as_ref();
        Vec::from_iter(speed.and_then(|speed| warning(context, Step::Action(index), speed)))
    });
    Context::report_each(found, diagnostics);
}

fn warning(context: &Context, owner: Step, speed: &Formula) -> Option<Diagnostic> {
    context.cases(owner, [&speed.value]).find_map(|case| {
        let factor = case.number(&speed.value)? as f32;
        let percent = Speed::new(factor).percent();
        let is_clamped = (factor * 100.0).round() != f32::from(percent);
        (is_clamped || (factor >= SUSPECT && !speed.text.ends_with('%'))).then(|| {
            let warning =
                speed.warning(format!("this is {factor}{case}, so the action plays at {percent}% of its speed"));
            warning.help("1 is the normal speed; write `1.5` or `150%`, from 1% to 10000%")
        })
    })
}
