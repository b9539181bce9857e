//! What a monster did in all its fights together.

use std::collections::BTreeMap;

use bt_rules::outline::Kind;
use indicatif::ProgressBar;
use serde::Serialize;

use super::series::Series;
use super::spread::{Sample, Spread};
use super::tally::{SumKey, Tally, Usage};
use crate::kind::MonsterKind;

pub const LENGTH: &str = "length in seconds";

#[derive(Serialize)]
pub struct Balance {
    pub fights: u32,
    pub ticks: u64,
    pub scenarios: Vec<String>,
    /// Of one fight, in seconds.
    pub length: Spread,
    /// How many fights were stopped before the monster despawned.
    pub unfinished: u32,
    pub sums: Vec<Sum>,
    pub patterns: Vec<Share>,
    pub actions: Vec<Share>,
}

/// A column of `Actions`, added up at each mark of one name.
#[derive(Serialize)]
pub struct Sum {
    pub mark: String,
    /// With none, the marks are counted.
    pub column: Option<String>,
    /// In one fight.
    pub total: Spread,
    pub per_second: Spread,
}

#[derive(Serialize)]
pub struct Share {
    pub name: String,
    pub at: String,
    #[serde(flatten)]
    pub usage: Usage,
    /// Among the patterns of its table, or among all actions.
    pub of_starts: f64,
    /// Of all ticks. What runs at the same time counts twice.
    pub of_time: f64,
}

impl Balance {
    /// The fight's length and the sums, by name.
    pub fn spreads(&self) -> impl Iterator<Item = (String, Spread)> {
        let sums = self.sums.iter().flat_map(|sum| {
            let name = sum_name(&sum.mark, sum.column.as_deref());
            [(name.clone(), sum.total), (name + " per second", sum.per_second)]
        });
        [(LENGTH.into(), self.length)].into_iter().chain(sums)
    }

    pub fn shares(&self) -> [(&'static str, &[Share]); 2] {
        [("pattern", &self.patterns), ("action", &self.actions)]
    }
}

impl Series<'_> {
    pub fn play(&self, progress: &ProgressBar) -> Balance {
        let mut totals = Totals::default();
        let take = |tally, times| totals.add(self.kind, &tally, times);
        self.for_each((&self.varying(), progress), |number| self.tally(number), take);
        totals.into_balance(self)
    }
}

#[derive(Default)]
pub struct Totals {
    fights: u32,
    unfinished: u32,
    ticks: u64,
    length: Sample,
    /// In a fight, and in a second.
    sums: BTreeMap<SumKey, [Sample; 2]>,
    patterns: BTreeMap<usize, Usage>,
    actions: BTreeMap<usize, Usage>,
}

impl Totals {
    pub fn add(&mut self, kind: &MonsterKind, tally: &Tally, times: u32) {
        let sums = tally.sums(kind.model);
        for &key in sums.keys() {
            self.sums.entry(key).or_insert([Sample::zeros(self.fights); 2]);
        }
        for (key, [in_fight, in_second]) in &mut self.sums {
            let sum = sums.get(key).copied().unwrap_or(0.0);
            in_fight.add(sum, times);
            in_second.add(tally.per_second(kind.model, sum), times);
        }
        self.fights += times;
        self.unfinished += if tally.despawned { 0 } else { times };
        self.ticks += u64::from(tally.ticks) * u64::from(times);
        self.length.add(tally.seconds(kind.model), times);
        for (all, more) in [(&mut self.patterns, &tally.patterns), (&mut self.actions, &tally.actions)] {
            more.iter().for_each(|(&key, usage)| all.entry(key).or_default().add(usage, times));
        }
    }

    pub fn into_balance(self, series: &Series) -> Balance {
        let Self { fights, unfinished, ticks, length, sums, patterns: rows, mut actions } = self;
        let (model, outline) = (series.kind.model, &series.kind.outline);
        let share = |name: String, at: String, usage: Usage, all_starts: u64| Share {
            of_starts: usage.starts as f64 / all_starts.max(1) as f64,
            of_time: usage.ticks as f64 / ticks.max(1) as f64,
            name,
            at,
            usage,
        };
        let usage = |row: usize| rows.get(&row).cloned().unwrap_or_default();
        let mut patterns = Vec::new();
        for (node, entry) in outline.nodes.iter().enumerate() {
            match entry.kind {
                Kind::Action(action) => _ = actions.entry(action).or_default(),
                Kind::Table => {
                    let starts = outline.children(node).map(|row| usage(row).starts).sum();
                    patterns.extend(outline.children(node).map(|row| {
                        share(outline.pattern_path(row), outline.nodes[row].at.to_string(), usage(row), starts)
                    }));
                }
                _ => {}
            }
        }
        let starts = actions.values().map(|usage| usage.starts).sum();
        let actions = actions.into_iter().map(|(action, usage)| (&model.actions[action], usage));
        let actions = actions.map(|(action, usage)| share(action.name.clone(), action.at.to_string(), usage, starts));
        let sums = sums.into_iter().map(|((mark, column), [in_fight, in_second])| Sum {
            mark: model.marks[mark].clone(),
            column: column.map(|column| model.action_columns[column].clone()),
            total: in_fight.spread(),
            per_second: in_second.spread(),
        });
        let scenarios = series.scenarios.iter().take(fights as usize).map(|it| it.name.clone()).collect();
        let (length, sums, actions) = (length.spread(), sums.collect(), actions.collect());
        Balance { fights, ticks, scenarios, length, unfinished, sums, patterns, actions }
    }
}

/// As in "damage at hit", or "hit marks".
pub fn sum_name(mark: &str, column: Option<&str>) -> String {
    column.map_or_else(|| format!("{mark} marks"), |column| format!("{column} at {mark}"))
}
