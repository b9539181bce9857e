//! Keeps a world busy: each agent plays its monster's scenario over and over, out of step with its neighbours.

use std::time::{Duration, Instant};

use crate::game::AnyWorld;
use crate::scenario::Scenario;

/// A longer scenario is cut off, since warming up takes one round.
const LONGEST_ROUND: u32 = 900;
const SHORTEST_ROUND: u32 = 60;

pub struct Workload<'a> {
    world: Box<dyn AnyWorld + 'a>,
    kinds: Vec<OfKind<'a>>,
    now: usize,
}

/// The agents of one kind.
struct OfKind<'a> {
    monster: usize,
    scenario: &'a Scenario,
    /// For each tick of a round, the agents that begin theirs on it.
    cohorts: Vec<Vec<u64>>,
}

impl<'a> Workload<'a> {
    /// Shares `agents` evenly among the monsters, and plays until all are under way.
    pub fn new(mut world: Box<dyn AnyWorld + 'a>, scripts: &'a [(usize, Scenario)], agents: usize) -> Self {
        let kinds = scripts.iter().enumerate().map(|(index, (monster, scenario))| {
            let round = scenario.length().clamp(SHORTEST_ROUND, LONGEST_ROUND) as usize;
            let mut cohorts = vec![Vec::new(); round];
            for agent in (index..agents).step_by(scripts.len()) {
                cohorts[(bt_rules::random::mix(0, agent as u64) % round as u64) as usize].push(world.spawn(*monster));
            }
            OfKind { monster: *monster, scenario, cohorts }
        });
        let mut workload = Self { kinds: kinds.collect(), world, now: 0 };
        for _ in 0..workload.kinds.iter().map(|kind| kind.cohorts.len()).max().unwrap_or(0) {
            workload.tick(true);
        }
        workload
    }

    /// Gives the time that the world's tick took, without the writes before it, and the number of its events.
    pub fn tick(&mut self, threaded: bool) -> (Duration, usize) {
        for OfKind { monster, scenario, cohorts } in &mut self.kinds {
            let round = cohorts.len();
            for agent in &mut cohorts[self.now % round] {
                self.world.remove(*agent);
                *agent = self.world.spawn(*monster);
            }
            for row in
                scenario.rows.iter().take_while(|row| (row.tick as usize) < round).filter(|row| !row.writes.is_empty())
            {
                let cohort = &cohorts[(self.now + round - row.tick as usize) % round];
                cohort.iter().for_each(|&agent| self.world.write(agent, &row.writes));
            }
        }
        self.now += 1;
        let start = Instant::now();
        let events = self.world.tick(threaded);
        (start.elapsed(), events)
    }
}
