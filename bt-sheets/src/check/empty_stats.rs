//! Error: a monster leaves an optional stat empty, and something that it uses reads it.

use std::collections::{BTreeMap, BTreeSet};

use bt_rules::model::{Expr, Monster};

use super::Context;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::table::Value;

pub(super) fn check<'a>(context: &Context<'a>, diagnostics: &mut Diagnostics) {
    let Context { model, draft, .. } = context;
    let has_gap = |stat: usize| model.monsters.iter().any(|monster| monster.stats[stat].is_none());
    let gaps: Vec<_> = (0..model.stats.len()).map(has_gap).collect();
    if !gaps.contains(&true) {
        return;
    }
    // For a monster's key and a stat that it lacks, the monster and the first cell that reads it.
    let mut missing = BTreeMap::new();
    let mut report = |monster: &'a Monster, stat: usize, reader: &Location| {
        if monster.stats[stat].is_none() {
            missing.entry((&monster.at, stat)).or_insert_with(|| (monster, reader.clone()));
        }
    };
    let mut reads = Reads { gaps, conditions: vec![BTreeSet::new(); model.conditions.len()] };
    for &index in &context.conditions.inner_first {
        reads.conditions[index] = model.conditions[index].when.iter().flat_map(|when| reads.of(&when.value)).collect();
    }
    let defaults: Vec<_> = model.variables.iter().map(|it| (&it.default, draft.cell(&it.at, "default").at)).collect();
    let each_tick = model.variables.iter().filter_map(|it| it.each_tick.as_ref()).map(|it| (&it.value, &it.at));
    for (stat, reader) in reads.first_cells(defaults.iter().map(|(expr, at)| (*expr, at)).chain(each_tick)) {
        model.monsters.iter().for_each(|monster| report(monster, stat, reader));
    }
    for owner in context.owners() {
        for (stat, reader) in reads.first_cells(context.expressions(owner)) {
            context.users(owner).for_each(|monster| report(monster, stat, reader));
        }
    }
    for (&(_, stat), (monster, reader)) in &missing {
        let name = &model.stats[stat].name;
        let cell = draft.cell(&monster.at, name);
        let base_lacks_it = monster.base.is_some_and(|base| missing.contains_key(&(&model.monsters[base].at, stat)));
        if *cell.value == Value::Empty && !base_lacks_it {
            let message = format!("`{}` has no `{name}`, which {reader} reads", monster.key);
            let help = "fill in the cell, or give the column a default in its header, as in `: = 0`";
            diagnostics.push(Diagnostic::error(cell.at, message).help(help));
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
