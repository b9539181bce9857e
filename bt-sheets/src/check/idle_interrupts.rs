//! Warning: an interrupt, a `cancel_when`, a `cancel_to` or a `Forced` node that can never take effect.

use bt_rules::model::{Constant, Interrupt, NodeKind, Pattern, Step};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (index, tree) in context.draft.typed_trees.iter().enumerate() {
        let patterns = tree.patterns();
        let lowest = patterns.iter().map(|pattern| pattern.priority).min();
        let is_locked = |pattern: &Pattern| {
            let mut copies = context.steps_in_copies(index, pattern).flatten().peekable();
            copies.peek().is_some() && copies.all(|steps| runs_to_its_end(context, pattern, &steps))
        };
        let lowest_cancellable = patterns.iter().filter(|it| !is_locked(it)).map(|it| it.priority).min();
        for pattern in patterns {
            diagnostics.extend(idle_interrupt(context, pattern, lowest, lowest_cancellable));
            diagnostics.extend(idle_cancel(context, pattern, is_locked(pattern)));
        }
        for last in tree.nodes().filter_map(|node| node.children.last()) {
            if matches!(last.kind, NodeKind::Forced) {
                let cell = context.draft.cell(&last.at, "node");
                let warning = cell.warning("this `Forced` can never interrupt anything: no child comes after it");
                diagnostics.push(warning.help("move it above the children that it should interrupt"));
            }
        }
    }
}

fn idle_interrupt(
    context: &Context,
    pattern: &Pattern,
    lowest: Option<i32>,
    lowest_cancellable: Option<i32>,
) -> Option<Diagnostic> {
    let is_above = |other: Option<i32>| other.is_some_and(|other| other < pattern.priority);
    let cell = context.draft.cell(&pattern.at, "interrupt");
    let never = format!("`{}` can never interrupt", pattern.name);
    match pattern.interrupt {
        Interrupt::Buffered | Interrupt::Forced if !is_above(lowest) => Some(
            cell.warning(format!("{never}: no pattern of this tree has a lower priority"))
                .help("raise its `priority` above those that it should interrupt"),
        ),
        // Without a typed `yes` or a passing event to react to, its priority may be only for choosing.
        Interrupt::Yes if is_above(lowest) && !is_above(lowest_cancellable) => {
            let when = pattern.when.as_ref()?;
            let reacts = context.model.terms(&when.value).any(|term| context.model.is_momentary(term));
            (reacts || !cell.text.is_empty()).then(|| {
                when.warning(format!("{never}: every pattern below it is locked until its end"))
                    .help("set `interrupt` to `buffered` or `forced`, or lower their `min_frames`")
            })
        }
        _ => None,
    }
}

fn idle_cancel(context: &Context, pattern: &Pattern, is_locked: bool) -> Option<Diagnostic> {
    let Some(cancel_when) = &pattern.cancel_when else {
        let cell = pattern.cancel_to.map(|_| context.draft.cell(&pattern.at, "cancel_to"))?;
        return Some(cell.warning("`cancel_to` does nothing without a `cancel_when`").help("say when to cancel"));
    };
    let (reason, help) = if context.constant(&pattern.cancel_when) == Some(Constant::Bool(false)) {
        ("it never holds", "correct it, or clear the cell")
    } else if is_locked {
        ("the pattern is locked until its end", "lower `min_frames`; to keep the pattern from starting, use `when`")
    } else {
        return None;
    };
    Some(cancel_when.warning(format!("`cancel_when` can never cut `{}` short: {reason}", pattern.name)).help(help))
}

/// Whether only a forced interrupt can end it before its last frame. Between two steps, only the pattern's own
/// `min_frames` locks it.
fn runs_to_its_end(context: &Context, pattern: &Pattern, steps: &[Step]) -> bool {
    let ticks = |formula| context.constant(formula).and_then(Constant::number);
    let (mut total, mut timed) = (0.0, Vec::new());
    for &step in steps {
        let Step::Action(action) = step else { return false };
        let action = &context.model.actions[action];
        let Some(frames) = ticks(&action.frames) else { return false };
        total += context.speed(action).map_or(f64::INFINITY, |speed| speed.length(frames as u32).into());
        timed.extend((frames > 0.0).then_some(action));
    }
    ticks(&pattern.min_frames).unwrap_or(0.0) >= total
        || matches!(timed[..], [only] if ticks(&only.min_frames) >= ticks(&only.frames))
}
