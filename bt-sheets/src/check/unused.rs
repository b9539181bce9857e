//! Warning: an action, tree, condition or variable that nothing names.

use bt_rules::model::{Body, Expr, Step};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let model = context.model;
    let [mut actions, mut trees, mut conditions, mut variables] =
        [model.actions.len(), model.trees.len(), model.conditions.len(), model.variables.len()]
            .map(|count| vec![false; count]);
    let steps = model.trees.iter().flat_map(|tree| tree.steps()).map(|(step, _)| step);
    for step in steps.chain(model.monsters.iter().map(|monster| Step::Tree(monster.tree))) {
        match step {
            Step::Action(action) => actions[action] = true,
            Step::Tree(tree) => trees[tree] = true,
        }
    }
    let named = model.conditions.iter().filter_map(|condition| Some(&condition.when.as_ref()?.value));
    let expressions = context.owners().flat_map(|owner| context.expressions(owner)).map(|(expr, _)| expr);
    for term in expressions.chain(named).flat_map(Expr::terms) {
        match *term {
            Expr::Variable(variable) | Expr::Previous(variable) => variables[variable] = true,
            Expr::Condition(condition) => conditions[condition] = true,
            _ => {}
        }
    }
    for variable in context.owners().flat_map(|owner| context.effects(owner)).flat_map(|effects| effects.targets()) {
        variables[variable] = true;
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
        warn(used || has_rust_trees || has_rust_leaves, "variable", &it.name, &it.at);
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
