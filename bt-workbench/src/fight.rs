//! Plays a monster through a scenario, and ties each event to the node that caused it.

use bt_rules::model::{Constant, NodeKind, Scope, Type};
use bt_rules::trace::Finding;
use bt_rules::{Status, Value};

use super::game::{AnyAgent, AnyEvent, Decision, Moment, Verb};
use super::kind::MonsterKind;
use super::outline::Kind;
use super::scenario::{Miss, Row, Scenario};

/// The fields describe the latest tick.
pub struct Fight<'a> {
    pub kind: &'a MonsterKind<'a>,
    pub tick: u32,
    /// The rows of the scenario that were applied before it.
    pub rows: &'a [Row],
    /// In order. The root's answer is the last.
    pub decisions: Vec<Decision>,
    pub events: Vec<Event>,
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
    agent: Box<dyn AnyAgent + 'a>,
    pending: &'a [Row],
    ticks: std::ops::Range<u32>,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub verb: Verb,
    pub action: usize,
    pub frame: u32,
    pub node: usize,
}

#[derive(Clone, Copy)]
pub struct Playing {
    pub action: usize,
    pub node: usize,
    pub since: u32,
}

impl<'a> Fight<'a> {
    pub fn new(kind: &'a MonsterKind<'a>, scenario: &'a Scenario, seed: u64, ticks: u32) -> Self {
        Self {
            kind,
            tick: 0,
            rows: &[],
            decisions: Vec::new(),
            events: Vec::new(),
            despawned: false,
            was_playing: Vec::new(),
            playing: Vec::new(),
            was_running: Vec::new(),
            running: Vec::new(),
            started: vec![0; kind.outline.nodes.len()],
            ended: vec![None; kind.outline.nodes.len()],
            agent: kind.workbench.game.agent(kind.index, seed),
            pending: &scenario.rows,
            ticks: 0..ticks,
        }
    }

    /// Plays the next tick, unless the fight is over.
    pub fn advance(&mut self) -> bool {
        let Some(tick) = self.ticks.next().filter(|_| !self.despawned) else { return false };
        self.tick = tick;
        (self.rows, self.pending) = self.pending.split_at(self.pending.partition_point(|row| row.tick <= tick));
        for &(variable, value) in self.rows.iter().flat_map(|row| &row.writes) {
            self.agent.set(variable, value);
        }

        let mut happenings = Vec::new();
        self.decisions.clear();
        self.agent.tick(&mut happenings, &mut self.decisions);
        for decision in &self.decisions {
            if matches!(decision.finding, Finding::Started) {
                self.started[decision.node] = tick;
            }
        }
        self.events.clear();
        self.was_playing.clone_from(&self.playing);
        for happening in happenings {
            match happening {
                AnyEvent::Action { verb, action, frame } => self.follow(verb, action, frame),
                AnyEvent::Despawn => self.despawned = true,
            }
        }
        std::mem::swap(&mut self.was_running, &mut self.running);
        self.running.clear();
        if !self.despawned {
            self.find_running();
        }
        true
    }

    fn find_running(&mut self) {
        let outline = &self.kind.outline;
        for &Decision { node, finding, .. } in &self.decisions {
            match (finding, outline.nodes[node].kind) {
                (Finding::Answered(Status::Running), _) => self.running.push(node),
                (Finding::Answered(_), _) => {
                    while self.running.pop_if(|below| outline.contains(node, *below)).is_some() {}
                }
                // It has decided, and halts its unlocked children even if they have just answered.
                (Finding::Locked { .. }, Kind::Node(NodeKind::Parallel { .. })) => {
                    let plays = |child: usize| self.playing.iter().any(|it| outline.contains(child, it.node));
                    for halted in outline.children(node).filter(|&child| !plays(child)) {
                        self.running.retain(|&it| !outline.contains(halted, it));
                    }
                }
                _ => {}
            }
        }
    }

    /// The tick's expectations that are not met. A despawn settles those of all later rows too.
    pub fn misses(&self) -> impl Iterator<Item = Miss> {
        let rows = self.rows.iter().chain(if self.despawned { self.pending } else { &[] });
        rows.flat_map(|row| row.expectations.iter().filter_map(|it| it.check(self, row.tick)))
    }

    fn follow(&mut self, verb: Verb, action: usize, frame: u32) {
        let since = self.tick - frame;
        // An action that is ticked answers right after its events. One that is halted says nothing.
        let next = self.decisions.get(self.decision_after(self.events.len())).map_or(0, |decision| decision.node);
        if verb == Verb::Start {
            self.playing.push(Playing { action, node: next, since });
        }
        let twins = self.playing.iter().enumerate().filter(|(_, it)| (it.action, it.since) == (action, since));
        let Some((index, &Playing { node, .. })) = twins.min_by_key(|(_, it)| it.node != next) else { return };
        let event = Event { verb, action, frame, node };
        if verb.is_ending() {
            self.playing.remove(index);
            self.ended[node] = Some((self.tick, event));
        }
        self.events.push(event);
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

    pub fn variables(&self, moment: Moment) -> Vec<Constant> {
        (0..self.kind.model.variables.len()).map(|variable| self.variable(variable, moment)).collect()
    }

    /// The variables as the tick left them, with the signals that it saw.
    pub fn outcome(&self) -> Vec<Constant> {
        let answer = Moment::Decision(self.decisions.len() - 1);
        let moments =
            self.kind.model.variables.iter().map(|it| if it.scope == Scope::Signal { answer } else { Moment::After });
        moments.enumerate().map(|(variable, moment)| self.variable(variable, moment)).collect()
    }

    fn variable(&self, variable: usize, moment: Moment) -> Constant {
        match (self.agent.get(variable, moment), self.kind.model.variables[variable].ty) {
            (Some(Value::Int(value)), _) => Constant::Int(value),
            (Some(Value::Float(value)), _) => Constant::Float(value),
            (Some(Value::Bool(value)), _) => Constant::Bool(value),
            (Some(Value::Id(value)), _) => Constant::Id(value),
            (Some(Value::Member(member)), Type::Enum(id)) => Constant::Member(id, member as usize),
            _ => unreachable!("the blackboard was generated from this model"),
        }
    }
}
