//! Statistics over many seeded fights.

use std::collections::BTreeMap;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::fight::Fight;
use super::game::Verb;
use super::kind::MonsterKind;
use super::outline::Kind;
use super::pattern_runs::{PatternRun, PatternRuns};
use super::scenario::Scenario;

/// What a monster did in all its fights together.
#[derive(Serialize)]
pub struct Balance {
    pub fights: u32,
    pub ticks: u64,
    pub scenarios: Vec<String>,
    pub patterns: Vec<Share>,
    pub actions: Vec<Share>,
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

#[derive(Clone, Default, Serialize)]
pub struct Usage {
    pub starts: u64,
    pub ticks: u64,
    /// How often it was cancelled on each frame.
    pub cancels: BTreeMap<u32, u64>,
}

/// The fights take turns among the scenarios, and their seeds count up.
pub struct Series<'a> {
    pub kind: &'a MonsterKind<'a>,
    /// One or more.
    pub scenarios: &'a [Scenario],
    pub fights: u32,
    pub first_seed: u64,
    pub ticks: Option<u32>,
}

#[derive(Default)]
struct Tally {
    ticks: u64,
    /// By node.
    patterns: BTreeMap<usize, Usage>,
    actions: BTreeMap<usize, Usage>,
}

impl Tally {
    fn record(&mut self, run: PatternRun) {
        self.patterns.entry(run.node).or_default().record(run.until - run.since, run.cancelled);
    }

    fn merge(mut self, more: Self) -> Self {
        self.ticks += more.ticks;
        for (all, more) in [(&mut self.patterns, more.patterns), (&mut self.actions, more.actions)] {
            more.into_iter().for_each(|(key, usage)| all.entry(key).or_default().add(&usage));
        }
        self
    }
}

impl Usage {
    fn record(&mut self, frames: u32, cancelled: bool) {
        self.starts += 1;
        self.ticks += u64::from(frames);
        if cancelled {
            *self.cancels.entry(frames).or_default() += 1;
        }
    }

    fn add(&mut self, other: &Self) {
        self.starts += other.starts;
        self.ticks += other.ticks;
        other.cancels.iter().for_each(|(&frame, count)| *self.cancels.entry(frame).or_default() += count);
    }
}

impl Series<'_> {
    pub fn play(&self, progress: &ProgressBar) -> Balance {
        let tallies = (0..self.fights).into_par_iter().map(|number| self.fight(number)).inspect(|_| progress.inc(1));
        self.summarize(tallies.reduce(Tally::default, Tally::merge))
    }

    fn fight(&self, number: u32) -> Tally {
        let scenario = &self.scenarios[number as usize % self.scenarios.len()];
        let seed = self.first_seed.wrapping_add(number.into());
        let mut fight = Fight::new(self.kind, scenario, seed, self.ticks.unwrap_or(scenario.ticks(self.kind)));
        let (mut tally, mut pattern_runs) = (Tally::default(), PatternRuns::default());
        while fight.advance() {
            // Nothing plays on the tick of a despawn.
            tally.ticks += u64::from(!fight.despawned);
            pattern_runs.follow(&fight, |run| tally.record(run));
            for event in fight.events.iter().filter(|event| event.verb.is_ending()) {
                tally.actions.entry(event.action).or_default().record(event.frame, event.verb == Verb::Cancel);
            }
        }
        pattern_runs.unfinished(&fight).for_each(|run| tally.record(run));
        for playing in &fight.playing {
            tally.actions.entry(playing.action).or_default().record(fight.tick + 1 - playing.since, false);
        }
        tally
    }

    fn summarize(&self, Tally { ticks, patterns: rows, mut actions }: Tally) -> Balance {
        let (model, outline) = (self.kind.model, &self.kind.outline);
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
        let scenarios = self.scenarios.iter().take(self.fights as usize).map(|it| it.name.clone()).collect();
        Balance { fights: self.fights, ticks, scenarios, patterns, actions: actions.collect() }
    }
}
