//! Warning: a count that an early child of a reactive node keeps, which stops while a later child is locked.

use bt_rules::model::{Constant, Formula, Node, NodeKind, Step, Tree};

use super::Context;
use super::at_once::AtOnce;
use super::flow::{Flow, Order};
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    // For each tree, an action or a pattern at or below it that can be locked.
    let mut locks = vec![None; context.model.trees.len()];
    for &index in &context.trees.inner_first {
        locks[index] = lock_in_tree(context, &context.model.trees[index], &locks);
    }
    let found =
        context.model.trees.iter().map(|tree| tree.nodes().flat_map(|it| stopped(context, it, &locks)).collect());
    Context::report_each(found, diagnostics);
}

fn stopped(context: &Context, node: &Node, locks: &[Option<&str>]) -> Vec<Diagnostic> {
    let Flow::Series { go_on, order: Order::Reactive } = Flow::of(node) else { return Vec::new() };
    let early = node.children.iter().enumerate().rev().skip(1);
    let warnings = early.filter(|(_, child)| !matches!(child.kind, NodeKind::Forced)).filter_map(|(index, child)| {
        let (effects, variable) = AtOnce::new(context).node(child)[go_on]?.counter?;
        let later = node.children[index + 1..].iter().flat_map(Node::descendants);
        let lock = later.filter_map(Node::step).find_map(|step| lock_in_step(context, step, locks))?;
        let name = &context.model.variables[variable].name;
        let version = if context.model.version < 2 { ", with `version = 2` in bt.toml" } else { "" };
        let warning = effects.warning(format!("this is skipped while `{lock}` is locked, so `{name}` stops counting"));
        Some(warning.help(format!("count in the `each_tick` column of `Blackboard`, as in `{name} + 1`{version}")))
    });
    warnings.collect()
}

fn lock_in_tree<'a>(context: &Context<'a>, tree: &'a Tree, locks: &[Option<&'a str>]) -> Option<&'a str> {
    let pattern = tree.patterns().iter().find(|pattern| has_minimum(context, &pattern.min_frames));
    pattern.map(|it| it.name.as_str()).or_else(|| tree.steps().find_map(|(step, _)| lock_in_step(context, step, locks)))
}

fn lock_in_step<'a>(context: &Context<'a>, step: Step, locks: &[Option<&'a str>]) -> Option<&'a str> {
    match step {
        Step::Tree(tree) => locks[tree],
        Step::Action(action) => {
            let action = &context.model.actions[action];
            (has_minimum(context, &action.min_frames) || !action.cancel_windows.is_empty()).then_some(&action.name)
        }
    }
}

/// A minimum of 1 is over by the next tick.
fn has_minimum(context: &Context, min_frames: &Option<Formula>) -> bool {
    min_frames.is_some() && !matches!(context.constant(min_frames), Some(Constant::Int(..=1)))
}
