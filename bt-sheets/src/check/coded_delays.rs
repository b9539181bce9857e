//! Error: a `first_delay` that asks the game's Rust code. Its timer starts at spawn, when that code is not at hand.

use bt_rules::model::Expr;

use super::Context;
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(Context { model, draft, conditions, .. }: &Context, diagnostics: &mut Diagnostics) {
    let coded_in = |expr: &Expr, coded: &[Option<usize>]| {
        expr.terms().find_map(|term| if let Expr::Condition(index) = *term { coded[index] } else { None })
    };
    // For each condition, one written in Rust that it is or uses.
    let mut coded = vec![None; model.conditions.len()];
    for &index in &conditions.inner_first {
        let condition = &model.conditions[index];
        coded[index] = match &condition.when {
            Some(when) => coded_in(&when.value, &coded),
            None => draft.cell(&condition.at, "when").text.is_empty().then_some(index),
        };
    }
    for delay in model.trees.iter().flat_map(|tree| tree.patterns()).filter_map(|it| it.first_delay.as_ref()) {
        if let Some(index) = coded_in(&delay.value, &coded) {
            let error =
                delay.error(format!("`first_delay` can't use `{}`, a `code` condition", model.conditions[index].name));
            diagnostics.push(error.help("have the game write a variable instead, or test the condition in `when`"));
        }
    }
}
