//! Error: a length, count or weight below zero, or a weight too large to add up.

use bt_rules::model::{Cell, Expr, Node, NodeKind, Step};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    for (action, timing) in context.draft.timings.iter().enumerate() {
        for length in [&timing.frames, &timing.min_frames].into_iter().flatten() {
            refuse(context, Step::Action(action), length, &length.value.count, diagnostics);
        }
    }
    for (index, tree) in context.model.trees.iter().enumerate() {
        let has_amounts = |node: &&Node| {
            !matches!(node.kind, NodeKind::Condition(_) | NodeKind::Dynamic(_) | NodeKind::Parallel { .. })
        };
        let of_patterns =
            tree.patterns().iter().flat_map(|it| [&it.weight, &it.min_frames, &it.cooldown, &it.first_delay, &it.uses]);
        for formula in tree.nodes().filter(has_amounts).flat_map(Node::formulas).chain(of_patterns.flatten()) {
            refuse(context, Step::Tree(index), formula, &formula.value, diagnostics);
        }
    }
}

fn refuse<T>(context: &Context, owner: Step, cell: &Cell<T>, expr: &Expr, diagnostics: &mut Diagnostics) {
    diagnostics.extend(context.cases(owner, [expr]).find_map(|case| match case.number(expr)? {
        value @ ..0.0 => {
            let error = cell.error(format!("this can't be negative, but it is {}{case}", value as f32));
            Some(error.help("write 0 or more; `max(0, …)` keeps an expression from going below"))
        }
        value if !value.is_finite() => {
            Some(cell.error(format!("this is too large for a float{case}")).help("make it smaller"))
        }
        _ => None,
    }));
}
