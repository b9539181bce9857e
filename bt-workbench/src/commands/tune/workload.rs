//! Keeps a world busy: each agent plays its monster's scenario over and over, out of step with its neighbours.

use std::time::{Duration, Instant};

use bt_rules::model::Constant;

use crate::fight::Fight;
use crate::game::AnyWorld;
use crate::kind::MonsterKind;
use crate::scenario::Scenario;

/// A longer scenario is cut off, since warming up takes one round.
const LONGEST_ROUND: u32 = 900;
const SHORTEST_ROUND: u32 = 60;

/// What a monster's scenario writes in one round.
pub struct Script {
    monster: usize,
    round: usize,
    /// The ticks that have writes.
    writes: Vec<(usize, Vec<(usize, Constant)>)>,
}

impl Script {
    /// Rows that react or draw are settled by playing one fight.
    pub fn new(kind: &MonsterKind, scenario: &Scenario) -> Self {
        let is_endless = scenario.rows.iter().any(|row| row.trigger.is_endless());
        let round = if is_endless { LONGEST_ROUND } else { scenario.length().clamp(SHORTEST_ROUND, LONGEST_ROUND) };
        let (mut fight, mut writes) = (Fight::new(kind, scenario, 0, round).without_reasons(), Vec::new());
        for tick in 0.. {
            if !fight.advance() {
                break;
            }
            writes.extend((!fight.writes.is_empty()).then(|| (tick, fight.writes.clone())));
        }
        Self { monster: kind.index, round: round as usize, writes }
    }
}

pub struct Workload<'a> {
    world: Box<dyn AnyWorld + 'a>,
    kinds: Vec<OfKind<'a>>,
    now: usize,
}

/// The agents of one kind.
struct OfKind<'a> {
    script: &'a Script,
    /// For each tick of a round, the agents that begin theirs on it.
    cohorts: Vec<Vec<u64>>,
}

impl<'a> Workload<'a> {
    /// Shares `agents` evenly among the monsters, and plays until all are under way.
    pub fn new(mut world: Box<dyn AnyWorld + 'a>, scripts: &'a [Script], agents: usize) -> Self {
        let kinds = scripts.iter().enumerate().map(|(index, script @ Script { monster, round, .. })| {
            let round = *round;
            let mut cohorts = vec![Vec::new(); round];
            for agent in (index..agents).step_by(scripts.len()) {
                cohorts[(bt_rules::random::mix(0, agent as u64) % round as u64) as usize].push(world.spawn(*monster));
            }
            OfKind { script, cohorts }
        });
        let mut workload = Self { kinds: kinds.collect(), world, now: 0 };
        for _ in 0..workload.kinds.iter().map(|kind| kind.cohorts.len()).max().unwrap_or(0) {
            workload.tick(true);
        }
        workload
    }

    /// Gives the time that the world's tick took, without the writes before it, and the number of its events.
    pub fn tick(&mut self, threaded: bool) -> (Duration, usize) {
        for OfKind { script: Script { monster, writes, .. }, cohorts } in &mut self.kinds {
            let round = cohorts.len();
            for agent in &mut cohorts[self.now % round] {
                self.world.remove(*agent);
                *agent = self.world.spawn(*monster);
            }
            for (tick, writes) in writes {
                let cohort = &cohorts[(self.now + round - tick) % round];
                cohort.iter().for_each(|&agent| self.world.write(agent, writes));
            }
        }
        self.now += 1;
        let start = Instant::now();
        let events = self.world.tick(threaded);
        (start.elapsed(), events)
    }
}
