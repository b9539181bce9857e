//! Warning: an action that takes a token from its pack, and gives it back on only one of its ends.

use std::collections::HashSet;

use bt_rules::model::{Action, Assignment, Effects, Model, Scope, Statement};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostic, Diagnostics};

pub(super) fn check(context @ Context { model, .. }: &Context, diagnostics: &mut Diagnostics) {
    // A `+=` that only `on_cancel` undoes may be a count of finished attacks. It is a token if an action that shares
    // the cell gives it back when it is done, and bases come first.
    let mut tokens = HashSet::new();
    let mut warned = HashSet::new();
    for action in context.actions().map(|index| &model.actions[index]) {
        let Some(on_start) = &action.on_start else { continue };
        for (variable, how) in counted(model, on_start) {
            let name = &model.variables[variable].name;
            let mut when_done = action.on_done.iter().flat_map(|it| counted(model, it));
            if when_done.any(|(other, back)| other == variable && back != how) {
                tokens.insert((&on_start.at, variable));
            }
            let Some(column) = forgetful_column(action, variable) else { continue };
            if tokens.contains(&(&on_start.at, variable)) && warned.insert((&on_start.at, variable, column)) {
                let message = format!(
                    "`{}` changes the pack's `{name}` as it starts, and its `{column}` doesn't change it back",
                    action.name
                );
                let is_own = Context::is_in_row(&on_start.at, &action.at);
                let warning =
                    if is_own { on_start.warning(message) } else { Diagnostic::warning(action.at.clone(), message) };
                diagnostics.push(warning.help("give it back in both `on_done` and `on_cancel`, or the pack loses it"));
            }
        }
    }
}

/// The group variables that `effects` add to or subtract from.
fn counted<'a>(model: &'a Model, effects: &'a Effects) -> impl Iterator<Item = (usize, Assignment)> {
    effects.value.iter().filter_map(|statement| match *statement {
        Statement::Assign { variable, how, .. } if how != Assignment::Set => {
            (model.variables[variable].scope == Scope::Group).then_some((variable, how))
        }
        _ => None,
    })
}

/// An end that the action can come to, and that leaves the variable as it is. No lock holds off a despawn.
fn forgetful_column(action: &Action, variable: usize) -> Option<&'static str> {
    let forgets = |effects: &Option<Effects>| effects.iter().flat_map(Effects::targets).all(|it| it != variable);
    let can_finish = action.frames.is_some() || action.until.is_some() || action.code;
    if can_finish && forgets(&action.on_done) {
        return Some("on_done");
    }
    (!action.is_instant() && forgets(&action.on_cancel)).then_some("on_cancel")
}
