//! Plays a monster through a scenario, and ties each event to the node that caused it.

mod difference;
mod length;
mod running;
mod values;

use std::ops::Range;

use bt_rules::Status;
use bt_rules::interpreter::Agent;
use bt_rules::model::{Constant, Model};
use bt_rules::timing::Speed;
use bt_rules::trace::Finding;

pub use self::difference::Difference;
use crate::game::{AnyAgent, AnyEvent, Decision, Verb};
use crate::interpreted::Interpreted;
use crate::kind::MonsterKind;
use crate::recording::{self, Ticks};
use crate::replayed::Replayed;
use crate::scenario::{Row, Scenario, Schedule};

/// The fields from `tick` on describe the latest tick.
pub struct Fight<'a> {
    pub kind: &'a MonsterKind<'a>,
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub tick: u32,
    /// The rows of the scenario that were applied before it.
    pub rows: Vec<&'a Row>,
    /// The variables that they wrote, and the new values.
    pub writes: Vec<(usize, Constant)>,
    /// In order. The root's answer is the last.
    pub decisions: Vec<Decision>,
    pub events: Vec<Event>,
    /// How many of them are of the game's doing, and came before it.
    pub halted_by_game: usize,
    pub despawned: bool,
    /// What ran when it began.
    pub was_playing: Vec<Playing>,
    /// What still runs.
    pub playing: Vec<Playing>,
    /// The same two, as nodes with children before their parents.
    pub was_running: Vec<usize>,
    pub running: Vec<usize>,
    /// For each node that is a pattern, the tick of its latest start.
    pub started: Vec<u32>,
    /// For each node that is an action, how it last ended, and on which tick.
    pub ended: Vec<Option<(u32, Event)>>,
    /// The first tick so far that didn't go as it was recorded.
    pub difference: Option<Difference>,
    agent: Box<dyn AnyAgent + 'a>,
    /// The events as the agent gave them.
    emitted: Vec<AnyEvent>,
    schedule: Schedule<'a>,
    /// The sheets and the ticks of the recording that is being played.
    recorded: Option<(&'a Model, Ticks<'a>)>,
    ticks: Range<u32>,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub verb: Verb,
    pub action: usize,
    pub frame: u32,
    pub node: usize,
    pub speed: Speed,
}

#[derive(Clone, Copy)]
pub struct Playing {
    pub action: usize,
    pub node: usize,
    pub since: u32,
    pub speed: Speed,
}

impl<'a> Fight<'a> {
    /// A fight of at most this many ticks.
    pub fn new(kind: &'a MonsterKind<'a>, scenario: &'a Scenario, seed: u64, ticks: u32) -> Self {
        let agent = match (&scenario.recorded, kind.workbench.compiled) {
            (Some(recorded), _) => Box::new(Replayed::new(&recorded.take)),
            (_, Some(game)) if !scenario.is_interpreted(kind) => game.agent(kind.index, seed),
            _ => Box::new(Interpreted::new(Agent::new(kind.program(), seed))),
        };
        let tick = scenario.first_tick();
        let original = scenario.recorded.as_ref().and_then(|it| it.original.as_deref());
        let mut fight = Self {
            kind,
            scenario,
            seed,
            tick,
            rows: Vec::new(),
            writes: Vec::new(),
            decisions: Vec::new(),
            events: Vec::new(),
            halted_by_game: 0,
            despawned: false,
            was_playing: Vec::new(),
            playing: Vec::new(),
            was_running: Vec::new(),
            running: Vec::new(),
            started: vec![0; kind.outline.nodes.len()],
            ended: vec![None; kind.outline.nodes.len()],
            difference: None,
            agent,
            emitted: Vec::new(),
            schedule: Schedule::new(&scenario.rows, tick),
            recorded: original.map(|take| (&*take.model, recording::ticks(take))),
            ticks: tick..tick.saturating_add(ticks),
        };
        if let Some(recorded) = &scenario.recorded {
            fight.resume(&recorded.take.start);
        }
        fight
    }

    /// A quicker fight, whose decisions can't be explained.
    pub fn without_reasons(mut self) -> Self {
        self.agent.skip_values();
        self
    }

    /// Plays the next tick, unless the fight is over.
    pub fn advance(&mut self) -> bool {
        let Some(tick) = self.ticks.next().filter(|_| !self.despawned) else { return false };
        self.tick = tick;
        self.apply_rows();
        self.decisions.clear();
        self.emitted.clear();
        self.agent.tick(&mut self.emitted, &mut self.decisions);
        self.follow_events();
        self.follow_decisions();
        self.react();
        self.compare_with_recording();
        true
    }

    /// The index of the first decision that follows an event. A despawn's events have none.
    pub fn decision_after(&self, event: usize) -> usize {
        self.decisions.partition_point(|decision| decision.events <= event)
    }

    /// Whether a decision starts a pattern after `despawn` has run, so that it fails without playing anything.
    pub fn starts_too_late(&self, decision: usize) -> bool {
        let (start, mut later) = (self.decisions[decision], self.decisions[decision + 1..].iter());
        let refusal = Decision { finding: Finding::Answered(Status::Failure), ..start };
        self.despawned && start.finding == Finding::Started && later.find(|it| it.node == start.node) == Some(&refusal)
    }

    /// The root's answer, and how many events came before it.
    pub fn answer(&self) -> (Status, usize) {
        match self.decisions.last() {
            Some(&Decision { finding: Finding::Answered(status), events, .. }) => (status, events),
            _ => unreachable!("the root answers last on every tick"),
        }
    }

    /// As in "Slam is playing (frame 3)".
    pub fn now_playing(&self) -> String {
        self.describe(&self.playing)
    }

    fn describe(&self, playing: &[Playing]) -> String {
        let actions = &self.kind.model.actions;
        let plays =
            playing.iter().map(|it| format!("{} is playing (frame {})", actions[it.action].name, self.tick - it.since));
        plays.reduce(|all, next| format!("{all} and {next}")).unwrap_or_else(|| "nothing is playing".into())
    }
}
