//! Error: more of something than its limit allows.

use bt_rules::model::Scope;

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::limits;

pub(super) fn check(Context { model, draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    let mut refuse = |first_too_many: Option<&Location>, limit: usize, what: &str, help: &str| {
        let error = |at: &Location| Diagnostic::error(at.clone(), format!("there can be at most {limit} {what}"));
        diagnostics.extend(first_too_many.map(|at| error(at).help(help)));
    };
    let share = "rows that differ only in numbers can be one row that reads stats";
    refuse(model.monsters.get(limits::MONSTERS).map(|it| &it.at), limits::MONSTERS, "monsters", "split the game");
    refuse(model.actions.get(limits::ACTIONS).map(|it| &it.at), limits::ACTIONS, "actions", share);
    let variables = || model.variables.iter().filter(|it| it.scope != Scope::PackSize);
    refuse(variables().nth(limits::VARIABLES).map(|it| &it.at), limits::VARIABLES, "variables and flags", "reuse some");
    let flag = variables().filter(|it| it.scope == Scope::Flag).nth(limits::FLAGS);
    refuse(flag.map(|it| &it.at), limits::FLAGS, "names of flags", "actions can share a flag");
    refuse(draft.mark_cells.get(limits::MARKS), limits::MARKS, "names of marks", "actions can share a mark's name");
    for tree in &draft.typed_trees {
        let (patterns, nest) = (tree.patterns(), "move some to another tree, and name that as a step");
        refuse(patterns.get(limits::PATTERNS).map(|it| &it.at), limits::PATTERNS, "patterns in a tree", nest);
        for steps in patterns.iter().map(|pattern| &pattern.steps) {
            refuse(steps.value.get(limits::CHILDREN).map(|_| &steps.at), limits::CHILDREN, "steps in a pattern", nest);
        }
        for node in tree.nodes() {
            let at = node.children.get(limits::CHILDREN).map(|it| &it.at);
            refuse(at, limits::CHILDREN, "children under a node", "group some under a node of their own");
        }
    }
}
