//! Checks the triggers of actions against one controller.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use bt_rules::model::{Action, Constant, Expr, Model};

use crate::clip::controller::{Controller, Parameter, State, TRIGGER, Transition};
use crate::diagnostic::{Diagnostic, Diagnostics, Problem, suggest};
use crate::table::{Table, Value};

/// Dragging a transition in Unity leaves smaller offsets behind, which nobody sees.
const LEAST_OFFSET: f64 = 0.02;

/// Warns of each action that won't play as the server times it, and gives the state that each trigger leads to.
pub fn check(
    model: &Model,
    table: &Table,
    played: &BTreeSet<usize>,
    file: &str,
    controller: &Controller,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<String, String> {
    let (mut paths, mut said) = (BTreeMap::new(), HashSet::new());
    for &index in played {
        let (action, row) = (&model.actions[index], &table.rows[index]);
        let typed = table.column("trigger").filter(|&column| row.values[column] != Value::Empty);
        let at = table.location(row, typed.unwrap_or(0));
        let problems = match controller.0.get(&action.trigger) {
            // An instant action is often there only for its effects.
            None if action.is_instant() && action.trigger == action.name => continue,
            None => vec![missing(&action.trigger, file, controller)],
            Some(parameter) => {
                paths.extend(only_state(parameter).map(|state| (action.trigger.clone(), state.path.clone())));
                problems(action, parameter, file, model.version)
            }
        };
        let new = problems.into_iter().filter(|problem| said.insert(problem.message.clone()));
        diagnostics
            .extend(new.map(|it| Diagnostic::warning(at.clone(), it.message).quote(&action.trigger).help(it.help)));
    }
    paths
}

/// On its way there, a trigger may also leave a sub-state machine, or clear another layer.
fn only_state(parameter: &Parameter) -> Option<&State> {
    let mut states = shown(parameter).map(|(_, state)| state);
    states.next().filter(|&first| states.all(|it| it == first))
}

/// The transitions that start a clip.
fn shown(parameter: &Parameter) -> impl Iterator<Item = (&Transition, &State)> {
    parameter.transitions.iter().filter_map(|it| Some((it, it.to.as_ref().filter(|state| state.has_motion)?)))
}

fn missing(trigger: &str, file: &str, controller: &Controller) -> Problem {
    let triggers = controller.0.iter().filter(|(_, it)| it.ty == TRIGGER).map(|(name, _)| name.as_str());
    let help = suggest(trigger, triggers, "add it in Unity's Animator window, or name another in the column `trigger`");
    Problem::new(format!("`{file}` has no trigger `{trigger}`"), help)
}

fn problems(action: &Action, parameter: &Parameter, file: &str, version: u32) -> Vec<Problem> {
    let trigger = &action.trigger;
    if parameter.ty != TRIGGER {
        let message = format!("`{trigger}` is a {} in `{file}`, not a Trigger", parameter.ty);
        return vec![Problem::new(message, "make it a Trigger, which the transition that takes it resets")];
    }
    if parameter.transitions.is_empty() {
        let message = format!("no transition of `{file}` has the condition `{trigger}`, so it plays nothing");
        return vec![Problem::new(message, "add one from Any State to the action's state")];
    }
    let mut problems = Vec::new();
    if parameter.transitions.iter().any(|it| it.has_exit_time) {
        let message =
            format!("a transition on `{trigger}` in `{file}` waits for its exit time, so the clip starts late");
        problems
            .push(Problem::new(message, "clear Has Exit Time: the server has waited for the minimum frame already"));
    }
    // A walk has no frames to keep, and may play as fast as it likes.
    if action.frames.is_some() || action.min_frames.is_some() {
        for (Transition { offset, .. }, state) in shown(parameter) {
            problems.extend(other_speed(action, state, file, version));
            if *offset >= LEAST_OFFSET {
                let message = format!("a transition on `{trigger}` in `{file}` skips {offset} of `{}`", state.path);
                problems
                    .push(Problem::new(message, "set its Transition Offset to 0: the server counts from the start"));
            }
        }
    }
    problems
}

fn other_speed(action: &Action, state: &State, file: &str, version: u32) -> Option<Problem> {
    let (path, name, speed) = (&state.path, &action.name, state.speed.abs());
    if let Some(multiplier) = &state.multiplier {
        let message =
            format!("`{multiplier}` multiplies the speed of `{path}` in `{file}`, and the server can't follow it");
        return Some(Problem::new(message, "clear Parameter beside the state's Multiplier, or keep it at 1"));
    }
    if let Some(speed) = state.blended_speed {
        let message = format!("the blend tree of `{path}` in `{file}` plays a clip at a speed of {speed}");
        return Some(Problem::new(message, "set it to 1: the server gives all the action's clips one length"));
    }
    let is_in_sheet = action.speed.as_ref().is_some_and(
        |cell| matches!(cell.value, Expr::Constant(Constant::Float(typed)) if (f64::from(typed) - speed).abs() < 0.005),
    );
    let needs = if version == 1 { ", which needs `version = 2`" } else { "" };
    (speed != 1.0 && !is_in_sheet).then(|| {
        Problem::new(
            format!("`{path}` has a Speed of {} in `{file}`, which the server doesn't give `{name}`", state.speed),
            format!("set the Speed to 1; or, to play it that fast, write {speed} in the action's `speed`{needs}"),
        )
    })
}
