//! Timing several implementations in interleaved rounds, so that whatever else the machine does hits them alike.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::workload::Tally;

/// Untimed ticks, after which the agents are spread over their states and the buffers have their sizes.
const WARM_UP: u32 = 60;
const ROUNDS: usize = 11;

/// A number of monsters, and a server's loop around them.
pub trait Implementation: Send {
    /// Applies [`perceive`](crate::workload::perceive) to every agent.
    fn write_inputs(&mut self, tick: u32);

    /// Ticks every agent, and keeps the events.
    fn tick(&mut self, tick: u32);

    /// Counts the events, and acts on them.
    fn read_events(&mut self, tick: u32, tally: &mut Tally);

    /// Runs the loop, and gives the time of each of those three.
    fn run(&mut self, ticks: Range<u32>, tally: &mut Tally) -> [Duration; 3] {
        let mut times = [Duration::ZERO; 3];
        for tick in ticks {
            let start = Instant::now();
            self.write_inputs(tick);
            let written = Instant::now();
            self.tick(tick);
            let ticked = Instant::now();
            self.read_events(tick, tally);
            times = [times[0] + (written - start), times[1] + (ticked - written), times[2] + ticked.elapsed()];
        }
        times
    }

    /// The events of its first ticks.
    fn tally(&mut self, ticks: u32) -> Tally {
        let mut tally = Tally::default();
        self.run(0..ticks, &mut tally);
        tally
    }
}

/// A part of the loop.
#[derive(Clone, Copy)]
pub struct Part(usize, usize);

#[expect(missing_docs, reason = "they are the methods of `Implementation`")]
impl Part {
    pub const INPUTS: Self = Self(0, 1);
    pub const TICK: Self = Self(1, 2);
    pub const EVENTS: Self = Self(2, 3);
    pub const TICK_AND_EVENTS: Self = Self(1, 3);
    pub const WHOLE_LOOP: Self = Self(0, 3);
}

/// The times of one implementation, in nanoseconds per agent-tick.
pub struct Times {
    /// Its name in reports.
    pub name: &'static str,
    rounds: Vec<[f64; 3]>,
}

impl Times {
    /// That of the median round.
    pub fn of(&self, part: Part) -> f64 {
        median(self.each(part))
    }

    /// How many times as fast it is as `other`: the median of the rounds' ratios.
    pub fn speedup_over(&self, other: &Self, part: Part) -> f64 {
        median(other.each(part).zip(self.each(part)).map(|(theirs, ours)| theirs / ours))
    }

    fn each(&self, Part(first, end): Part) -> impl Iterator<Item = f64> {
        self.rounds.iter().map(move |round| round[first..end].iter().sum())
    }
}

/// Each implementation has `agents` agents. In each round, each has the same `ticks` ticks.
///
/// # Panics
///
/// If their events differ.
pub fn interleave<const N: usize>(
    agents: usize,
    ticks: u32,
    implementations: [(&'static str, &mut dyn Implementation); N],
) -> [Times; N] {
    let mut runs = implementations.map(|(name, it)| (it.tally(WARM_UP), it, Times { name, rounds: Vec::new() }));
    let per_agent_tick = |time: Duration| time.as_secs_f64() * 1e9 / (agents as f64 * f64::from(ticks));
    for first in (WARM_UP..).step_by(ticks as usize).take(ROUNDS) {
        for (tally, implementation, times) in &mut runs {
            times.rounds.push(implementation.run(first..first + ticks, tally).map(per_agent_tick));
        }
    }
    runs.iter().for_each(|(tally, _, times)| assert_eq!(*tally, runs[0].0, "{} has other events", times.name));
    runs.map(|(_, _, times)| times)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
