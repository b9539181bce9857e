//! Error: a length, count or weight below zero, or a weight too large to add up.

use bt_rules::model::{Cell, Expr, Formula, Node, NodeKind, Step, Tree};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let of_actions = context.actions().map(|action| {
        let timing = &context.draft.timings[action];
        let lengths = [&timing.frames, &timing.min_frames].into_iter().flatten();
        lengths.filter_map(|length| refuse(context, Step::Action(action), length, &length.value.count)).collect()
    });
    // As typed, a tree has even the rows that no copy has. Their stats are those of no monster.
    let is_constant = |formula: &&Formula| !formula.value.terms().any(|term| matches!(term, Expr::Stat(_)));
    let typed = context.draft.typed_trees.iter().map(|it| Vec::from_iter(amounts(it).filter(is_constant))).enumerate();
    let copies = context.model.trees.iter().map(|it| amounts(it).filter(|it| !is_constant(it)).collect()).enumerate();
    let of_trees = typed.chain(copies).map(|(tree, formulas)| {
        formulas.into_iter().filter_map(|it| refuse(context, Step::Tree(tree), it, &it.value)).collect()
    });
    Context::report_each(of_actions.chain(of_trees), diagnostics);
}

/// A condition is no number, and thresholds have a check of their own.
fn amounts(tree: &Tree) -> impl Iterator<Item = &Formula> {
    let nodes = tree.nodes().filter(|node| !matches!(node.kind, NodeKind::Parallel { .. }));
    nodes.flat_map(Node::formulas).chain(tree.patterns().iter().flat_map(|pattern| pattern.formulas()))
}

fn refuse<T>(context: &Context, owner: Step, cell: &Cell<T>, expr: &Expr) -> Option<Diagnostic> {
    context.cases(owner, [expr]).find_map(|case| match case.number(expr)? {
        value @ ..0.0 => {
            let error = cell.error(format!("this can't be negative, but it is {}{case}", value as f32));
            Some(error.help("write 0 or more; `max(0, …)` keeps an expression from going below"))
        }
        value if !value.is_finite() => {
            Some(cell.error(format!("this is too large for a float{case}")).help("make it smaller"))
        }
        _ => None,
    })
}
