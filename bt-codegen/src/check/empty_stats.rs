//! Error: a monster leaves an optional stat empty, and something that it uses reads it.

use std::collections::{BTreeMap, HashSet};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::model::{Expr, Model, Monster};
use crate::table::Value;

pub(super) fn check(context: &Context, diagnostics: &mut Diagnostics) {
    let Context { model, draft, .. } = context;
    let has_gap = |stat: usize| model.monsters.iter().any(|monster| monster.stats[stat].is_none());
    let gaps: Vec<_> = (0..model.stats.len()).map(has_gap).collect();
    if !gaps.contains(&true) {
        return;
    }
    let mut seen = HashSet::new();
    let mut report = |monster: &Monster, stat: usize, reader: &Location| {
        if monster.stats[stat].is_some() || !seen.insert((monster.at.clone(), stat)) {
            return;
        }
        let name = &model.stats[stat].name;
        let cell = draft.cell(&monster.at, name);
        if *cell.value == Value::Empty {
            let message = format!("`{}` has no `{name}`, which {reader} reads", monster.key);
            let help = "fill in the cell, or give the column a default in its header, as in `: = 0`";
            diagnostics.push(Diagnostic::error(cell.at, message).help(help));
        }
    };
    let defaults: Vec<_> = model.variables.iter().map(|it| (&it.default, draft.cell(&it.at, "default").at)).collect();
    for (stat, reader) in stats_read(model, &gaps, defaults.iter().map(|(expr, at)| (*expr, at))) {
        model.monsters.iter().for_each(|monster| report(monster, stat, reader));
    }
    for owner in context.owners() {
        for (stat, reader) in stats_read(model, &gaps, context.expressions(owner)) {
            context.users(owner).for_each(|monster| report(monster, stat, reader));
        }
    }
}

/// Each stat with gaps that `expressions` read, and the first cell that does.
fn stats_read<'a>(
    model: &'a Model,
    gaps: &[bool],
    expressions: impl IntoIterator<Item = (&'a Expr, &'a Location)>,
) -> BTreeMap<usize, &'a Location> {
    let mut read = BTreeMap::new();
    for (expr, at) in expressions {
        for term in model.terms(expr) {
            if let Expr::Stat(stat) = *term
                && gaps[stat]
            {
                read.entry(stat).or_insert(at);
            }
        }
    }
    read
}
