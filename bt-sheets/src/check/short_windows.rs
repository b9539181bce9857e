//! Warning: a cancel window that never opens, or a flag that is never set.

use bt_rules::model::{Action, Cell, Constant, Window};
use bt_rules::timing::Speed;

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};
use crate::lower::{Timing, TypedWindow};

type Reason = (&'static str, &'static str);

const BETWEEN_TICKS: Reason = ("at this `fps`, it falls between two ticks", "make it longer");

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let found =
        context.actions().map(|index| of_action(context, &context.model.actions[index], &context.draft.timings[index]));
    Context::report_each(found, diagnostics);
}

fn of_action(context: &Context, action: &Action, timing: &Timing) -> Vec<Diagnostic> {
    let speed = context.speed(action).unwrap_or(Speed::NORMAL);
    let ticks = |formula| context.constant(formula).and_then(Constant::number).map(|it| speed.length(it as u32));
    let (minimum, length) = (ticks(&action.min_frames).unwrap_or(0), ticks(&action.frames).unwrap_or(u32::MAX));
    let of_window = |window: Window| {
        (*speed.window(window.frames()).end() < minimum)
            .then_some(("it ends before `min_frames`", "lower `min_frames`, or remove the window"))
    };
    let of_flag = |window: Window| {
        let (first, last) = speed.window(window.frames()).into_inner();
        let help =
            "a flag is set before a tick, so only from frame 1 to the last; move the range, or lengthen the action";
        (first.max(1) > last.min(length.saturating_sub(1))).then_some(("the action plays no such frame", help))
    };
    let windows = timing.windows.iter().flat_map(|cell| {
        cell.value.iter().filter_map(|it| warning(action, cell, it, "this window never opens", of_window))
    });
    let flags = timing.flags.iter().flat_map(|cell| {
        cell.value.iter().filter_map(|it| warning(action, cell, &it.window, "this flag is never set", of_flag))
    });
    windows.chain(flags).collect()
}

fn warning<T>(
    action: &Action,
    cell: &Cell<T>,
    typed: &TypedWindow,
    never: &str,
    reason: impl Fn(Window) -> Option<Reason>,
) -> Option<Diagnostic> {
    let (reason, help) = typed.in_ticks().map_or(Some(BETWEEN_TICKS), reason)?;
    let heir = if Context::is_in_row(&cell.at, &action.at) { String::new() } else { format!(" in `{}`", action.name) };
    Some(cell.warning(format!("{never}{heir}: {reason}")).quote_part(&cell.text, typed.span.clone()).help(help))
}
