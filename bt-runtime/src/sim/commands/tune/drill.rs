//! Keeps a crowd busy: each agent plays its monster's scenario over and over, out of step with its neighbours.

use std::time::{Duration, Instant};

use crate::sim::crowd::Crowd;
use crate::sim::scenario::Scenario;
use crate::{AgentId, Threads};

/// A longer scenario is cut off, since warming up takes one round.
const LONGEST_ROUND: u32 = 900;
const SHORTEST_ROUND: u32 = 60;

pub struct Drill<'a> {
    crowd: Box<dyn Crowd + 'a>,
    squads: Vec<Squad<'a>>,
    now: usize,
}

/// The agents of one kind.
struct Squad<'a> {
    monster: usize,
    scenario: &'a Scenario,
    /// For each tick of a round, the agents that begin theirs on it.
    cohorts: Vec<Vec<AgentId>>,
}

impl<'a> Drill<'a> {
    /// Shares `agents` evenly among the monsters, and plays until all are under way.
    pub fn new(mut crowd: Box<dyn Crowd + 'a>, scripts: &'a [(usize, Scenario)], agents: usize) -> Self {
        let squads = scripts.iter().enumerate().map(|(index, (monster, scenario))| {
            let round = scenario.length().clamp(SHORTEST_ROUND, LONGEST_ROUND) as usize;
            let mut cohorts = vec![Vec::new(); round];
            for agent in (index..agents).step_by(scripts.len()) {
                cohorts[(crate::random::mix(0, agent as u64) % round as u64) as usize].push(crowd.spawn(*monster));
            }
            Squad { monster: *monster, scenario, cohorts }
        });
        let mut drill = Self { squads: squads.collect(), crowd, now: 0 };
        for _ in 0..drill.squads.iter().map(|squad| squad.cohorts.len()).max().unwrap_or(0) {
            drill.tick(Threads::Auto);
        }
        drill
    }

    /// Gives the time that the world's tick took, without the writes before it, and the number of its events.
    pub fn tick(&mut self, threads: Threads) -> (Duration, usize) {
        for Squad { monster, scenario, cohorts } in &mut self.squads {
            let round = cohorts.len();
            for agent in &mut cohorts[self.now % round] {
                self.crowd.remove(*agent);
                *agent = self.crowd.spawn(*monster);
            }
            for row in
                scenario.rows.iter().take_while(|row| (row.tick as usize) < round).filter(|row| !row.writes.is_empty())
            {
                let cohort = &cohorts[(self.now + round - row.tick as usize) % round];
                cohort.iter().for_each(|&agent| self.crowd.write(agent, &row.writes));
            }
        }
        self.now += 1;
        let start = Instant::now();
        let events = self.crowd.tick(threads);
        (start.elapsed(), events)
    }
}
