//! What happened in one fight, counted.

use std::collections::BTreeMap;

use bt_rules::model::Model;
use serde::Serialize;

use crate::fight::Fight;
use crate::game::Verb;
use crate::pattern_runs::{PatternRun, PatternRuns};

#[derive(Default)]
pub struct Tally {
    pub ticks: u32,
    pub despawned: bool,
    /// By node.
    pub patterns: BTreeMap<usize, Usage>,
    pub actions: BTreeMap<usize, Usage>,
    /// How often each mark came from each action.
    marks: BTreeMap<(usize, usize), u64>,
}

#[derive(Clone, Default, Serialize)]
pub struct Usage {
    pub starts: u64,
    /// How often a pattern was chosen and ended on that tick, with no action. These are no starts.
    pub at_once: u64,
    pub ticks: u64,
    /// How often it was cancelled on each frame.
    pub cancels: BTreeMap<u32, u64>,
}

/// A mark, and the column of `Actions` that is added up at each. With no column, the marks are counted.
pub type SumKey = (usize, Option<usize>);

impl Usage {
    fn record(&mut self, frames: u32, cancelled: bool) {
        self.starts += 1;
        self.ticks += u64::from(frames);
        if cancelled {
            *self.cancels.entry(frames).or_default() += 1;
        }
    }

    pub fn add(&mut self, other: &Self, times: u32) {
        let times = u64::from(times);
        self.starts += other.starts * times;
        self.at_once += other.at_once * times;
        self.ticks += other.ticks * times;
        other.cancels.iter().for_each(|(&frame, count)| *self.cancels.entry(frame).or_default() += count * times);
    }
}

impl Tally {
    pub fn of(fight: Fight) -> Self {
        let (mut fight, mut tally, mut pattern_runs) =
            (fight.without_reasons(), Self::default(), PatternRuns::default());
        while fight.advance() {
            // Nothing plays on the tick of a despawn.
            tally.ticks += u32::from(!fight.despawned);
            pattern_runs.follow(&fight, |run| tally.record(run));
            for event in &fight.events {
                match event.verb {
                    Verb::Start => {}
                    Verb::Mark(mark) => *tally.marks.entry((mark, event.action)).or_default() += 1,
                    ending => {
                        tally.actions.entry(event.action).or_default().record(event.frame, ending == Verb::Cancel)
                    }
                }
            }
        }
        pattern_runs.unfinished(&fight).for_each(|run| tally.record(run));
        for playing in &fight.playing {
            tally.actions.entry(playing.action).or_default().record(fight.tick + 1 - playing.since, false);
        }
        Self { despawned: fight.despawned, ..tally }
    }

    fn record(&mut self, run: PatternRun) {
        let usage = self.patterns.entry(run.node).or_default();
        if run.empty {
            usage.at_once += 1;
        } else {
            usage.record(run.until - run.since, run.cancelled);
        }
    }

    pub fn seconds(&self, model: &Model) -> f64 {
        f64::from(self.ticks) / f64::from(model.tick_rate)
    }

    pub fn per_second(&self, model: &Model, total: f64) -> f64 {
        total * f64::from(model.tick_rate) / f64::from(self.ticks.max(1))
    }

    /// A column that is empty or 0 at every mark of a name has no sum.
    pub fn sums(&self, model: &Model) -> BTreeMap<SumKey, f64> {
        let mut sums = BTreeMap::new();
        for (&(mark, action), &count) in &self.marks {
            let cells = model.actions[action].columns.iter().enumerate();
            let cells = cells.filter_map(|(column, cell)| Some((Some(column), cell.filter(|&it| it != 0.0)?)));
            for (column, value) in cells.chain([(None, 1.0)]) {
                *sums.entry((mark, column)).or_default() += value * count as f64;
            }
        }
        sums
    }
}
