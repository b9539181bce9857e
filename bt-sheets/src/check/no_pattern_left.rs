//! Warning: a table in which `no_repeat` can leave every pattern waiting for the others.

use bt_rules::model::{Constant, Pattern, Statement};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let mut is_reset = vec![false; context.copies.len()];
    for statement in context.owners().flat_map(|owner| context.effects(owner)).flat_map(|effects| &effects.value) {
        if let Statement::Reset(tree) = *statement {
            is_reset[tree] = true;
        }
    }
    let tables = context.model.trees.iter().filter(|tree| !is_reset[tree.origin]);
    Context::report_each(tables.map(|tree| Vec::from_iter(warning(context, &tree.name, tree.patterns()))), diagnostics);
}

/// Once each pattern has played, the last has seen no other since, the one before it one, and so on.
fn warning(context: &Context, tree: &str, patterns: &[Pattern]) -> Option<Diagnostic> {
    let count = |pattern: &Pattern| context.constant(&pattern.no_repeat).and_then(Constant::number);
    let mut counts = patterns.iter().map(|it| Some((count(it)? as usize, it))).collect::<Option<Vec<_>>>()?;
    counts.sort_by_key(|&(count, _)| count);
    let (_, strictest) = counts.last().filter(|_| counts.iter().enumerate().all(|(others, it)| it.0 > others))?;
    let message = format!("every pattern of `{tree}` can be left waiting for others, and then none ever starts again");
    let help = format!("lower a `no_repeat`, or add a pattern with none; this table has {}", patterns.len());
    Some(strictest.no_repeat.as_ref()?.warning(message).help(help))
}
