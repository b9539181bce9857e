//! Warning: an instant action or a `Set` whose write is undone by the `on_cancel` of the action that it replaces.
//!
//! Under a reactive node, these run before the later child is halted.

use std::collections::{BTreeMap, HashSet};

use bt_rules::model::{Action, Assignment, Body, Effects, Expr, Model, Node, NodeKind, Pattern, Statement, Step};

use super::Context;
use super::flow::{Flow, Order, SUCCESS};
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(Context { model, .. }: &Context, diagnostics: &mut Diagnostics) {
    if model.actions.iter().all(|action| action.on_cancel.is_none()) {
        return;
    }
    let mut warned = HashSet::new();
    for reactive in model.trees.iter().flat_map(|tree| tree.nodes()).filter(|node| node.is_reactive()) {
        let mut later = Cleanups::default();
        for child in reactive.children.iter().rev() {
            let mut early = Vec::new();
            // A write that can't fail never ends the later children of a sequence.
            if matches!(reactive.kind, NodeKind::ReactiveSelector) || !child.children.is_empty() {
                early_effects(model, child, &mut early);
            }
            for effects in early {
                if let Some((variable, action)) = later.undoing(effects)
                    && warned.insert(&effects.at)
                {
                    let (variable, action) = (&model.variables[variable].name, &action.name);
                    let message = format!(
                        "when this replaces `{action}`, its `on_cancel` runs later and overwrites `{variable}`"
                    );
                    let help = "move this to the `on_start` of an action that takes time, which runs after the cancel";
                    diagnostics.push(effects.warning(message).help(help));
                }
            }
            later.add_below(model, child);
        }
    }
}

/// What the `on_cancel` of some actions sets, by variable.
#[derive(Default)]
struct Cleanups<'a> {
    writes: BTreeMap<usize, Vec<(&'a Statement, &'a Action)>>,
    actions: HashSet<usize>,
    trees: HashSet<usize>,
}

impl<'a> Cleanups<'a> {
    fn add_below(&mut self, model: &'a Model, node: &Node) {
        node.descendants().filter_map(Node::step).for_each(|step| self.add(model, step));
    }

    fn add(&mut self, model: &'a Model, step: Step) {
        match step {
            Step::Tree(tree) if self.trees.insert(tree) => {
                model.trees[tree].steps().for_each(|(step, _)| self.add(model, step))
            }
            Step::Action(index) if self.actions.insert(index) && !model.actions[index].is_instant() => {
                let action = &model.actions[index];
                for statement in action.on_cancel.iter().flat_map(|effects| &effects.value) {
                    if let Statement::Assign { variable, how: Assignment::Set, value } = statement
                        && !value.terms().any(|term| *term == Expr::Variable(*variable))
                    {
                        self.writes.entry(*variable).or_default().push((statement, action));
                    }
                }
            }
            _ => {}
        }
    }

    fn undoing(&self, effects: &Effects) -> Option<(usize, &'a Action)> {
        effects.value.iter().find_map(|statement| {
            let Statement::Assign { variable, .. } = statement else { return None };
            let (_, action) = self.writes.get(variable)?.iter().find(|(cleanup, _)| *cleanup != statement)?;
            Some((*variable, *action))
        })
    }
}

/// Adds the effects that `node` can run before it starts an action that takes time. True if it can get past them
/// without starting one.
fn early_effects<'a>(model: &'a Model, node: &'a Node, found: &mut Vec<&'a Effects>) -> bool {
    match Flow::of(node) {
        Flow::Play(step) => early_effects_of_step(model, step, found),
        Flow::Set(effects) => {
            found.push(effects);
            true
        }
        Flow::Test(_) | Flow::Wait(_) => true,
        Flow::Series { go_on: SUCCESS, order: Order::Fixed | Order::Reactive } => {
            node.children.iter().all(|it| early_effects(model, it, found))
        }
        Flow::Series { .. }
        | Flow::Branch(_)
        | Flow::Parallel
        | Flow::Map(_)
        | Flow::Loop { .. }
        | Flow::Timeout
        | Flow::Cooldown
        | Flow::Forced => node.children.iter().filter(|child| !early_effects(model, child, found)).count() == 0,
    }
}

fn early_effects_of_step<'a>(model: &'a Model, step: Step, found: &mut Vec<&'a Effects>) -> bool {
    match step {
        Step::Action(action) => {
            let action = &model.actions[action];
            found.extend([&action.on_start, &action.on_done].into_iter().flatten().filter(|_| action.is_instant()));
            action.is_instant()
        }
        Step::Tree(tree) => match &model.trees[tree].body {
            Body::Nodes(root) => early_effects(model, root, found),
            Body::Patterns(patterns) => {
                let takes_time = |pattern: &&Pattern| {
                    let mut steps = pattern.steps.value.iter().zip(&pattern.step_conditions);
                    !steps.all(|(&step, condition)| early_effects_of_step(model, step, found) || condition.is_some())
                };
                patterns.iter().filter(takes_time).count() == 0
            }
            Body::Rust(_) => false,
        },
    }
}
