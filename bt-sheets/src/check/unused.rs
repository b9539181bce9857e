//! Warning: an action, tree, condition or variable that nothing names.

use bt_rules::model::{Body, Expr, Scope, Step};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location, is_typo_of};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let Context { model, draft, .. } = context;
    let [mut actions, mut trees, mut conditions, mut variables] =
        [model.actions.len(), draft.typed_trees.len(), model.conditions.len(), model.variables.len()]
            .map(|count| vec![false; count]);
    // A copy has the actions of the slots, and a tree as typed has the rows that its copies leave out.
    let steps = model.trees.iter().chain(&draft.typed_trees).flat_map(|tree| tree.steps()).map(|(step, _)| step);
    let in_slots = model.trees.iter().flat_map(|tree| &tree.slots).filter_map(|&(_, action)| action);
    let others = in_slots.chain(draft.action_bases.iter().flatten().copied()).map(Step::Action);
    let roots = model.monsters.iter().map(|monster| Step::Tree(monster.tree));
    for step in steps.filter(|&step| draft.slots.of(step).is_none()).chain(others).chain(roots) {
        match step {
            Step::Action(action) => actions[action] = true,
            Step::Tree(tree) => trees[model.trees[tree].origin] = true,
        }
    }
    for term in context.typed_expressions().flat_map(|(expr, _)| expr.terms()) {
        match *term {
            Expr::Variable(variable) | Expr::Previous(variable) => variables[variable] = true,
            Expr::Condition(condition) => conditions[condition] = true,
            _ => {}
        }
    }
    for variable in context.owners().flat_map(|owner| context.effects(owner)).flat_map(|effects| effects.targets()) {
        variables[variable] = true;
    }

    // The game may read a flag that no cell does, so only one that looks like a slip for another is reported.
    let flags = || model.variables.iter().zip(&variables).filter(|(it, _)| it.scope == Scope::Flag);
    for (flag, _) in flags().filter(|(_, is_read)| !**is_read) {
        if let Some((meant, _)) = flags().find(|(it, is_read)| **is_read && is_typo_of(&flag.name, &it.name)) {
            let warning = Diagnostic::warning(flag.at.clone(), format!("no cell reads the flag `{}`", flag.name));
            diagnostics.push(warning.quote(&flag.name).help(format!("did you mean `{}`?", meant.name)));
        }
    }

    // What Rust code uses can't be seen from here.
    let is_rust = |body: &Body| matches!(body, Body::Rust(_));
    let (has_rust_trees, has_rust_leaves) = (model.has_rust_trees(), model.has_leaves());
    let mut warn = |is_used: bool, what: &str, name: &str, at: &Location| {
        if !is_used {
            let warning = Diagnostic::warning(at.clone(), format!("the {what} `{name}` is never used"));
            diagnostics.push(warning.quote(name).help("use it, remove it, or comment it out with `#`"));
        }
    };
    for (it, used) in model.variables.iter().zip(variables) {
        let is_for_the_game = it.sync || it.each_tick.is_some() || matches!(it.scope, Scope::Flag | Scope::PackSize);
        warn(used || is_for_the_game || has_rust_trees || has_rust_leaves, "variable", &it.name, &it.at);
    }
    for (it, used) in model.conditions.iter().zip(conditions) {
        warn(used || has_rust_trees, "condition", &it.name, &it.at);
    }
    for (it, used) in model.actions.iter().zip(actions) {
        warn(used || has_rust_trees, "action", &it.name, &it.at);
    }
    for (it, used) in model.trees.iter().zip(trees) {
        warn(used || (has_rust_trees && !is_rust(&it.body)), "tree", &it.name, &it.at);
    }
}
