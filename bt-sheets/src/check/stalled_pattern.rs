//! Warning: a pattern that can be chosen with nothing to play. It ends at once and is chosen again, on every tick, and
//! so keeps out those below it.

use std::collections::HashSet;

use bt_rules::eval::Values;
use bt_rules::model::{Expr, Model, Pattern, Step};

use super::at_once::AtOnce;
use super::flow::{FAILURE, SUCCESS};
use super::{Context, samples};
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let found = context
        .model
        .trees
        .iter()
        .enumerate()
        .map(|(index, tree)| tree.patterns().iter().filter_map(|pattern| stall(context, index, pattern)).collect());
    Context::report_each(found, diagnostics);
}

fn stall(context: &Context, tree: usize, pattern: &Pattern) -> Option<Diagnostic> {
    let (model, rows) = (context.model, context.model.trees[tree].patterns());
    let idle_end = |at_once: AtOnce| {
        let ends = at_once.pattern(pattern);
        [FAILURE, SUCCESS].into_iter().find(|&end| ends[end].is_some_and(|ways| ways.is_idle))
    };
    let takes_turns = [&pattern.cooldown, &pattern.uses, &pattern.no_repeat].iter().any(|limit| limit.is_some());
    if takes_turns || idle_end(AtOnce::new(context)).is_none() {
        return None;
    }
    let stats = &context.users(Step::Tree(tree)).next()?.stats;
    let (end, kept_out) =
        samples::blackboards(model, stats, conditions(model, tree, pattern)).find_map(|variables| {
            let values = Values { stats, variables: &variables, previous: &variables };
            let at_once = AtOnce { context, values, given: pattern.when.as_ref().map(|when| &when.value) };
            let end = idle_end(at_once).filter(|_| at_once.is_wanted(pattern) != Some(false))?;
            if rows.iter().any(|row| row.priority > pattern.priority && at_once.is_surely_ready(row)) {
                return None;
            }
            let lower =
                rows.iter().filter(|row| row.priority < pattern.priority && at_once.is_wanted(row) != Some(false));
            Some((end, lower.min_by_key(|row| row.priority)?))
        })?;
    let subtree = pattern.steps.value.iter().find_map(|&step| if let Step::Tree(it) = step { Some(it) } else { None });
    let (cause, remedy) = match subtree.filter(|_| end == FAILURE).map(|tree| &model.trees[tree].name) {
        Some(name) => {
            (format!("nothing ready in `{name}`"), format!(", or give `{name}` something that can always play"))
        }
        None => ("nothing to play".to_owned(), String::new()),
    };
    let message = format!(
        "`{}` can start with {cause}; it then ends at once on every tick, and keeps `{}` out",
        pattern.name, kept_out.name
    );
    let help = format!("give `{}` a `cooldown` or a narrower `when`{remedy}", pattern.name);
    Some(pattern.steps.warning(message).help(help))
}

/// The formulas of a table, and of the trees below one of its patterns.
fn conditions<'a>(model: &'a Model, table: usize, pattern: &Pattern) -> impl Iterator<Item = &'a Expr> {
    let (mut trees, mut seen, mut pending) = (vec![table], HashSet::new(), pattern.steps.value.clone());
    while let Some(step) = pending.pop() {
        if let Step::Tree(tree) = step
            && seen.insert(tree)
        {
            trees.push(tree);
            pending.extend(model.trees[tree].steps().map(|(step, _)| step));
        }
    }
    trees.into_iter().flat_map(|tree| model.trees[tree].formulas()).map(|formula| &formula.value)
}
