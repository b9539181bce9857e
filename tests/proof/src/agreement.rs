//! The generated code does what the oracle does, packs included.

use std::collections::BTreeMap;

use bt_rules::model::{Constant, Scope};
use bt_runtime::{Agent, AgentId, Event, EventKind, Events, PackId, Roster, World};

use crate::fight::{Fight, Order, PACES, Turn};
use crate::oracle::{Oracle, Write, apply};
use crate::random::{Game, MODEL, Monster, monsters_without_draws, value};

struct Member {
    oracle: Oracle,
    /// Ticked beside the oracle for the root's answer, which a world doesn't give, until it joins a pack.
    lone: Option<Agent<Game>>,
    monster: Monster,
    pack: Option<PackId>,
}

/// A world of oracles. Each member of a pack has a copy of its variables, and a write goes to all.
#[derive(Default)]
struct Court {
    members: BTreeMap<AgentId, Member>,
    /// The order of ticking: by monster, then as spawned, with the last taking the place of one that leaves.
    pools: BTreeMap<Monster, Vec<AgentId>>,
    events: Vec<Event<Game>>,
    writes: Vec<(AgentId, Write)>,
}

impl Court {
    fn replay(&mut self, turn: &Turn) -> Vec<Event<Game>> {
        for &order in &turn.orders {
            self.obey(order, turn);
        }
        let first = self.events.len();
        let mut answers = Vec::new();
        for id in self.pools.values().flatten().copied().collect::<Vec<_>>() {
            let member = self.member(id);
            let status = member.oracle.tick(&turn.weather);
            let lone = member.lone.as_mut().map(|lone| lone.tick(&turn.weather, &mut Events::new()));
            answers.extend(lone.filter(|&lone| lone != status).map(|lone| (member.monster, lone, status)));
            self.collect(id);
        }
        self.apply_writes();
        let despawns = self.events[first..].iter().filter(|event| event.kind == EventKind::Despawn);
        for id in despawns.map(|event| event.agent).rev().collect::<Vec<_>>() {
            self.remove(id);
        }
        assert!(answers.is_empty() || self.events != turn.events, "tick {}: {answers:?}", turn.tick);
        std::mem::take(&mut self.events)
    }

    fn obey(&mut self, order: Order, turn: &Turn) {
        match order {
            Order::Spawn(agent) => {
                let (id, monster) = (agent.id(), agent.monster());
                self.members
                    .insert(id, Member { oracle: Oracle::new(monster), lone: Some(agent), monster, pack: None });
                self.pools.entry(monster).or_default().push(id);
            }
            Order::Despawn(id) => {
                self.member(id).oracle.despawn(&turn.weather);
                self.collect(id);
                self.apply_writes();
                self.remove(id);
            }
            Order::Join(id, pack) => {
                let mate = self.members.values_mut().find(|mate| pack.is_some() && mate.pack == pack);
                let values = mate.map(|mate| mate.oracle.variables().to_vec()).unwrap_or_default();
                let member = self.member(id);
                (member.pack, member.lone) = (pack, None);
                for (variable, value) in values.into_iter().enumerate().filter(|&(variable, _)| is_shared(variable)) {
                    member.oracle.variables()[variable] = value;
                }
            }
            Order::Write(id, input) => {
                self.member(id).lone.iter_mut().for_each(|lone| input.write(lone.blackboard_mut()));
                self.change(id, input.variable, |variables| variables[input.variable] = input.value);
            }
            Order::WritePool(monster, input) => {
                for id in self.pools.get(&monster).cloned().unwrap_or_default() {
                    self.obey(Order::Write(id, input), turn);
                }
            }
        }
    }

    fn member(&mut self, id: AgentId) -> &mut Member {
        self.members.get_mut(&id).unwrap()
    }

    fn change(&mut self, id: AgentId, variable: usize, change: impl Fn(&mut [Constant])) {
        match self.member(id).pack.filter(|_| is_shared(variable)) {
            None => change(self.member(id).oracle.variables()),
            pack => self.members.values_mut().filter(|it| it.pack == pack).for_each(|it| change(it.oracle.variables())),
        }
    }

    fn collect(&mut self, id: AgentId) {
        let (events, writes) = self.member(id).oracle.take_output();
        self.events.extend(events.into_iter().map(|kind| Event::new(id, kind)));
        self.writes.extend(writes.into_iter().map(|write| (id, write)));
    }

    fn apply_writes(&mut self) {
        for (id, write) in std::mem::take(&mut self.writes) {
            self.change(id, write.0, |variables| apply(variables, write));
        }
    }

    fn remove(&mut self, id: AgentId) {
        let pool = self.pools.get_mut(&self.members.remove(&id).unwrap().monster).unwrap();
        pool.swap_remove(pool.iter().position(|&other| other == id).unwrap());
    }

    fn compare_variables(&mut self, world: &World<Game>) {
        for (&id, member) in &mut self.members {
            let blackboard = world.blackboard(id).unwrap();
            for (index, &expected) in member.oracle.variables().iter().enumerate() {
                let (name, monster) = (&MODEL.variables[index].name, member.monster);
                assert_eq!(Game::get(&blackboard, index), Some(value(expected)), "`{name}` of {monster:?}");
            }
        }
    }
}

fn is_shared(variable: usize) -> bool {
    MODEL.variables[variable].scope == Scope::Group
}

fn agree(has_packs: bool) {
    for pace in [PACES[0], PACES[1]] {
        let (mut fight, mut court) = (Fight::new(160, pace), Court::default());
        (fight.monsters, fight.has_packs) = (monsters_without_draws(), has_packs);
        for _ in 0..300 {
            let turn = fight.turn();
            turn.expect(&fight.world, &court.replay(&turn));
            court.compare_variables(&fight.world);
        }
    }
}

#[test]
fn events_answers_and_variables_are_the_oracles() {
    agree(false);
}

#[test]
fn packs_share_variables_as_the_oracles_do() {
    agree(true);
}
