//! Error: a `first_delay` or an `each_tick` that asks the game's Rust code. They are evaluated outside the tree, where
//! that code is not at hand.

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
    let delays = draft.typed_trees.iter().flat_map(|tree| tree.patterns()).map(|it| ("first_delay", &it.first_delay));
    for (column, cell) in delays.chain(model.variables.iter().map(|it| ("each_tick", &it.each_tick))) {
        if let Some(cell) = cell
            && let Some(index) = coded_in(&cell.value, &coded)
        {
            let error =
                cell.error(format!("`{column}` can't use `{}`, a `code` condition", model.conditions[index].name));
            diagnostics.push(error.help("have the game write a variable instead, or test the condition in `when`"));
        }
    }
}
