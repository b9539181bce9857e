//! Many seeded fights of one monster.

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::tally::Tally;
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::scenario::Scenario;

/// The number of fights where `--fights` doesn't say.
pub const FIGHTS: u32 = 1000;

/// Results are taken in order, so that sums of floats are the same on every machine. This many wait at a time.
const BATCH: usize = 512;

/// The fights take turns among the scenarios, and their seeds count up.
pub struct Series<'a> {
    pub kind: &'a MonsterKind<'a>,
    /// One or more.
    pub scenarios: &'a [Scenario],
    pub fights: u32,
    pub first_seed: u64,
    pub ticks: Option<u32>,
}

impl<'a> Series<'a> {
    /// The index of a fight's scenario.
    pub fn turn(&self, number: u32) -> usize {
        number as usize % self.scenarios.len()
    }

    pub fn fight(&self, number: u32) -> Fight<'a> {
        let scenario = &self.scenarios[self.turn(number)];
        let seed = self.first_seed.wrapping_add(number.into());
        Fight::new(self.kind, scenario, seed, self.ticks.unwrap_or_else(|| scenario.ticks(self.kind)))
    }

    pub fn tally(&self, number: u32) -> Tally {
        Tally::of(self.fight(number))
    }

    /// For each scenario, whether the seed may make a difference.
    pub fn varying(&self) -> Vec<bool> {
        self.scenarios.iter().map(|scenario| scenario.varies(self.kind)).collect()
    }

    /// Hands `take` what `play` makes of each fight's number, and how many fights that stands for: a scenario that
    /// isn't `varying` is played once.
    pub fn for_each<T: Send>(
        &self,
        (varying, progress): (&[bool], &ProgressBar),
        play: impl Fn(u32) -> T + Sync,
        mut take: impl FnMut(T, u32),
    ) {
        let turns = self.scenarios.len() as u32;
        let end = if varying.contains(&true) { self.fights } else { self.fights.min(turns) };
        let mut plan = (0..end).filter_map(|number| match varying[self.turn(number)] {
            true => Some((number, 1)),
            false => (number < turns).then(|| (number, (self.fights - number).div_ceil(turns))),
        });
        loop {
            let batch = Vec::from_iter(plan.by_ref().take(BATCH));
            // Whoever no longer needs the result finishes the bar.
            if batch.is_empty() || progress.is_finished() {
                return;
            }
            let played =
                batch.into_par_iter().filter(|_| !progress.is_finished()).map(|(number, times)| (play(number), times));
            let results: Vec<_> = played.inspect(|&(_, times)| progress.inc(times.into())).collect();
            results.into_iter().for_each(|(result, times)| take(result, times));
        }
    }
}
