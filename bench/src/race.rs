//! Timing several crowds in interleaved rounds, so that whatever else the machine does hits them alike.

use std::time::{Duration, Instant};

use crate::workload::{Crowd, Tally};

/// Untimed ticks, after which the agents are spread over their states and the buffers have their sizes.
const WARM_UP: u32 = 60;
const ROUNDS: usize = 11;

/// A crowd's times, in nanoseconds per agent-tick, for each round.
pub struct Result {
    /// Its name in reports.
    pub name: &'static str,
    /// All of its events.
    pub tally: Tally,
    inputs: Vec<f64>,
    ticks: Vec<f64>,
}

impl Result {
    /// The median time of the tick.
    pub fn tick(&self) -> f64 {
        median(self.ticks.clone())
    }

    /// The median time of the input pass.
    pub fn input(&self) -> f64 {
        median(self.inputs.clone())
    }

    /// How many times as fast its tick is as `other`'s: the median of the rounds' ratios.
    pub fn speedup_over(&self, other: &Self) -> f64 {
        median(other.ticks.iter().zip(&self.ticks).map(|(theirs, ours)| theirs / ours).collect())
    }
}

/// Each crowd has `agents` agents. In each round, each has the same `ticks` ticks.
pub fn race<const N: usize>(agents: usize, ticks: u32, crowds: [(&'static str, &mut dyn Crowd); N]) -> [Result; N] {
    let mut lanes = crowds.map(|(name, crowd)| {
        let tally = Tally::of(crowd, WARM_UP);
        (crowd, Result { name, tally, inputs: Vec::new(), ticks: Vec::new() })
    });
    let per_agent_tick = |time: Duration| time.as_secs_f64() * 1e9 / (agents as f64 * f64::from(ticks));
    for first in (WARM_UP..).step_by(ticks as usize).take(ROUNDS) {
        for (crowd, result) in &mut lanes {
            let (mut feeding, mut ticking) = (Duration::ZERO, Duration::ZERO);
            for tick in first..first + ticks {
                let start = Instant::now();
                crowd.feed(tick);
                let fed = Instant::now();
                crowd.tick(tick);
                ticking += fed.elapsed();
                feeding += fed - start;
                crowd.drain(&mut result.tally, tick);
            }
            result.inputs.push(per_agent_tick(feeding));
            result.ticks.push(per_agent_tick(ticking));
        }
    }
    lanes.map(|(_, result)| result)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
