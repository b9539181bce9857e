//! Keeps track of what runs, from the events and the decisions of each tick.

use std::collections::BTreeSet;
use std::mem;

use bt_rules::Status;
use bt_rules::interpreter::Agent;
use bt_rules::outline::Kind;
use bt_rules::timing::Speed;
use bt_rules::trace::Finding;

use super::{Event, Fight, Playing};
use crate::game::{AnyEvent, Decision, Verb};

impl Fight<'_> {
    /// Takes over what runs in an agent that is in the middle of a fight.
    pub(super) fn resume(&mut self, agent: &Agent) {
        self.playing.extend(agent.playing().map(|it| Playing {
            action: it.action,
            node: it.node,
            since: agent.now.saturating_sub(it.frame.wrapping_add(1)),
            speed: Speed::from_percent(it.percent).unwrap_or(Speed::NORMAL),
        }));
        agent.brain.patterns().for_each(|(row, since)| self.started[row] = since.min(agent.now));
        let others = agent
            .brain
            .patterns()
            .map(|(row, _)| row)
            .chain(agent.brain.rust_runs(&agent.program).map(|(node, ..)| node));
        let nodes = self.playing.iter().map(|it| it.node).chain(others);
        self.running =
            BTreeSet::from_iter(nodes.flat_map(|node| self.kind.outline.lineage(node))).into_iter().rev().collect();
    }

    pub(super) fn follow_events(&mut self) {
        self.events.clear();
        self.halted_by_game = 0;
        self.was_playing.clone_from(&self.playing);
        let mut speed = Speed::NORMAL;
        for index in 0..self.emitted.len() {
            match self.emitted[index] {
                AnyEvent::Speed(next) => speed = next,
                AnyEvent::HaltedByGame => self.halted_by_game = self.events.len(),
                AnyEvent::Despawn => self.despawned = true,
                AnyEvent::Action { verb, action, frame } => {
                    // An action that is ticked answers right after its events. One that is halted says nothing.
                    let next = self.decisions.get(self.decision_after(index)).map_or(0, |it| it.node);
                    if verb == Verb::Start {
                        let speed = mem::replace(&mut speed, Speed::NORMAL);
                        self.playing.push(Playing { action, node: next, since: self.tick, speed });
                    }
                    self.follow(verb, action, frame, next);
                }
            }
        }
        // From here on, decisions count `events`, which has only those of actions.
        if self.events.len() < self.emitted.len() {
            let is_action = |event: &&AnyEvent| matches!(event, AnyEvent::Action { .. });
            self.decisions
                .iter_mut()
                .for_each(|it| it.events = self.emitted[..it.events].iter().filter(is_action).count());
        }
    }

    fn follow(&mut self, verb: Verb, action: usize, frame: u32, next: usize) {
        let frame = frame.min(self.tick);
        let since = self.tick - frame;
        let twins = self.playing.iter().enumerate().filter(|(_, it)| (it.action, it.since) == (action, since));
        let index = twins.min_by_key(|(_, it)| it.node != next).map(|(index, _)| index).unwrap_or_else(|| {
            // A recording's start doesn't tell what a tree written in Rust is playing.
            let is_rust = |node: &usize| matches!(self.kind.outline.nodes[*node].kind, Kind::Rust);
            let node = self.running.iter().copied().find(is_rust).unwrap_or(next);
            self.playing.push(Playing { action, node, since, speed: Speed::NORMAL });
            self.playing.len() - 1
        });
        let Playing { node, speed, .. } = self.playing[index];
        let event = Event { verb, action, frame, node, speed };
        if verb.is_ending() {
            self.playing.remove(index);
            self.ended[node] = Some((self.tick, event));
        }
        self.events.push(event);
    }

    pub(super) fn follow_decisions(&mut self) {
        let outline = &self.kind.outline;
        mem::swap(&mut self.was_running, &mut self.running);
        self.running.clear();
        for &Decision { node, finding, .. } in &self.decisions {
            match finding {
                Finding::Started => self.started[node] = self.tick,
                Finding::Answered(Status::Running) if !self.despawned => self.running.push(node),
                Finding::Answered(_) => while self.running.pop_if(|below| outline.contains(node, *below)).is_some() {},
                Finding::Halts { child } => {
                    let halted = outline.children(node).nth(child as usize);
                    self.running.retain(|&it| !halted.is_some_and(|halted| outline.contains(halted, it)));
                }
                _ => {}
            }
        }
    }
}
