//! Error: a monster leaves an optional stat empty, and something that it uses reads it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use bt_rules::model::{Expr, Monster};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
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
    let mut reads = Reads { gaps, conditions: vec![BTreeSet::new(); model.conditions.len()] };
    for &index in &context.conditions.inner_first {
        reads.conditions[index] = model.conditions[index].when.iter().flat_map(|when| reads.of(&when.value)).collect();
    }
    let defaults: Vec<_> = model.variables.iter().map(|it| (&it.default, draft.cell(&it.at, "default").at)).collect();
    for (stat, reader) in reads.first_cells(defaults.iter().map(|(expr, at)| (*expr, at))) {
        model.monsters.iter().for_each(|monster| report(monster, stat, reader));
    }
    for owner in context.owners() {
        for (stat, reader) in reads.first_cells(context.expressions(owner)) {
            context.users(owner).for_each(|monster| report(monster, stat, reader));
        }
    }
}

/// Finds the stats with gaps that expressions read.
struct Reads {
    gaps: Vec<bool>,
    conditions: Vec<BTreeSet<usize>>,
}

impl Reads {
    fn of(&self, expr: &Expr) -> BTreeSet<usize> {
        let mut stats = BTreeSet::new();
        for term in expr.terms() {
            match *term {
                Expr::Stat(stat) if self.gaps[stat] => stats.extend([stat]),
                Expr::Condition(index) => stats.extend(&self.conditions[index]),
                _ => {}
            }
        }
        stats
    }

    fn first_cells<'a>(
        &self,
        cells: impl IntoIterator<Item = (&'a Expr, &'a Location)>,
    ) -> BTreeMap<usize, &'a Location> {
        let mut first = BTreeMap::new();
        for (expr, at) in cells {
            for stat in self.of(expr) {
                first.entry(stat).or_insert(at);
            }
        }
        first
    }
}
