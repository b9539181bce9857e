//! Warning: an action with no way to end that seems meant to have one, as an attack whose `frames` was left empty.

use bt_rules::model::{Action, Body, Interrupt, Node, NodeKind, Pattern, Step};

use super::Context;
use super::flow::{Flow, Order, SUCCESS};
use crate::diagnostic::{Diagnostic, Diagnostics};

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let model = context.model;
    let mut search =
        Search { context, seen: vec![[false; 2]; model.trees.len()], losses: vec![None; model.actions.len()] };
    model.monsters.iter().for_each(|monster| search.step(Step::Tree(monster.tree), None));
    // A base's warning stands for the rows that take its `frames`.
    let mut is_told = vec![false; model.actions.len()];
    for index in context.actions() {
        is_told[index] = context.draft.action_bases[index].is_some_and(|base| is_told[base]);
        let (action, Some(loss), false) = (&model.actions[index], &search.losses[index], is_told[index]) else {
            continue;
        };
        is_told[index] = true;
        let message = format!("`{}` has no `frames` and no way to end, {loss}", action.name);
        let help = "give it `frames` or an `until`; if it is meant to go on for ever, write `false` in `until`";
        diagnostics.push(Diagnostic::warning(context.draft.cell(&action.at, "frames").at, message).help(help));
    }
}

/// Goes down from the roots, but not below a node or a pattern that halts what it runs by a rule of its own.
struct Search<'a> {
    context: &'a Context<'a>,
    /// Whether a tree has been searched with nothing, and with something, waiting for it.
    seen: Vec<[bool; 2]>,
    /// For each action, what is lost if it never ends.
    losses: Vec<Option<String>>,
}

impl Search<'_> {
    /// `loss` says what waits for the step to end, if anything does.
    fn step(&mut self, step: Step, loss: Option<&str>) {
        let model = self.context.model;
        match step {
            Step::Action(index) if is_endless(&model.actions[index]) && self.losses[index].is_none() => {
                self.losses[index] = loss.or(own_loss(&model.actions[index])).map(str::to_owned);
            }
            Step::Tree(tree) if !std::mem::replace(&mut self.seen[tree][usize::from(loss.is_some())], true) => {
                match &model.trees[tree].body {
                    Body::Nodes(root) => self.node(root, loss),
                    Body::Patterns(rows) => rows.iter().for_each(|row| self.pattern(row, rows, loss)),
                    Body::Rust(_) => {}
                }
            }
            Step::Action(_) | Step::Tree(_) => {}
        }
    }

    fn pattern(&mut self, pattern: &Pattern, rows: &[Pattern], loss: Option<&str>) {
        if pattern.cancel_when.is_some() {
            return;
        }
        // A forced row is taken for one that ends the fight, such as death.
        let ends_fight = |row: &Pattern| row.interrupt == Interrupt::Forced;
        let takes_over = |row: &Pattern| row.priority > pattern.priority && row.interrupt != Interrupt::Never;
        let is_stuck = !ends_fight(pattern) && !rows.iter().any(|row| takes_over(row) && !ends_fight(row));
        let waiting = rows.iter().find(|row| is_stuck && row.priority <= pattern.priority && row.at != pattern.at);
        let kept_out =
            waiting.map(|row| format!("so once `{}` starts, `{}` never gets a turn", pattern.name, row.name));
        for (index, &step) in pattern.steps.value.iter().enumerate() {
            let is_followed = index + 1 < pattern.steps.value.len();
            self.step(step, if is_followed { Some(NEVER_REACHED) } else { kept_out.as_deref().or(loss) });
        }
    }

    fn node(&mut self, node: &Node, loss: Option<&str>) {
        let children = node.children.iter().enumerate();
        match Flow::of(node) {
            Flow::Play(step) => self.step(step, loss),
            Flow::Series { go_on: SUCCESS, order: Order::Reactive }
            | Flow::Branch(_)
            | Flow::Parallel
            | Flow::Timeout => {}
            Flow::Series { go_on: SUCCESS, .. } => children.for_each(|(index, child)| {
                self.node(child, if index + 1 < node.children.len() { Some(NEVER_REACHED) } else { loss });
            }),
            Flow::Series { order: Order::Reactive, .. } => children.for_each(|(index, child)| {
                let is_stuck = index + 1 < node.children.len()
                    && node.children[..index].iter().all(|it| matches!(it.kind, NodeKind::Forced))
                    && !matches!(child.kind, NodeKind::Forced);
                self.node(child, is_stuck.then_some("so once it starts, the branches below it never get a turn"));
            }),
            Flow::Series { .. } | Flow::Map(_) | Flow::Loop { .. } | Flow::Cooldown | Flow::Forced => {
                node.children.iter().for_each(|child| self.node(child, loss));
            }
            Flow::Test(_) | Flow::Wait(_) | Flow::Set(_) => {}
        }
    }
}

const NEVER_REACHED: &str = "so what follows it never plays";

fn is_endless(action: &Action) -> bool {
    action.frames.is_none() && action.until.is_none() && action.fail_when.is_none() && !action.code
}

fn own_loss(action: &Action) -> Option<&'static str> {
    if action.on_done.is_some() {
        return Some("so its `on_done` never runs");
    }
    action.marks.iter().any(|mark| mark.frame > 0).then_some("so the monster goes on with it after its last mark")
}
