//! Warning: a cancel window that never opens, because it falls between two ticks or before `min_frames`.

use bt_rules::model::Constant;

use super::Context;
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (action, timing) in context.model.actions.iter().zip(&context.draft.timings) {
        let Some(cell) = &timing.windows else { continue };
        let minimum = context.constant(&action.min_frames).and_then(Constant::number).unwrap_or(0.0);
        for typed in &cell.value {
            let (reason, help) = match typed.in_ticks() {
                None => ("at this `fps`, it falls between two ticks", "make it longer"),
                Some(window) if window.last.is_some_and(|last| f64::from(last) < minimum) => {
                    ("it ends before `min_frames`", "lower `min_frames`, or remove the window")
                }
                Some(_) => continue,
            };
            let warning = cell.warning(format!("this window never opens: {reason}"));
            diagnostics.push(warning.quote_part(&cell.text, typed.span.clone()).help(help));
        }
    }
}
