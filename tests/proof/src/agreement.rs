//! A world of compiled trees does what the interpreter does, draws and packs included.

use std::collections::BTreeMap;

use bt_rules::interpreter::{Agent, Output, Write};
use bt_rules::model::{Constant, Scope};
use bt_rules::random::mix;
use bt_runtime::__private::compiled_event;
use bt_runtime::{AgentId, Event, EventKind, PackId};

use crate::fight::{self, Fight, Order, PACES, Turn};
use crate::interpreted::{self, Leaves, assert_variables};
use crate::random::{Game, MODEL, Monster};

struct Member {
    agent: Agent,
    monster: Monster,
    pack: Option<PackId>,
}

/// Each member of a pack has a copy of its variables, and a write goes to all.
#[derive(Default)]
struct InterpretedWorld {
    /// That of the next agent.
    seed: u64,
    members: BTreeMap<AgentId, Member>,
    /// The order of ticking: by monster, then as spawned, with the last taking the place of one that leaves.
    pools: BTreeMap<Monster, Vec<AgentId>>,
    events: Vec<Event<Game>>,
    writes: Vec<(AgentId, Write)>,
}

impl InterpretedWorld {
    fn replay(&mut self, turn: &Turn) -> Vec<Event<Game>> {
        let mut leaves = Leaves::new(turn.weather);
        for &order in &turn.orders {
            self.obey(order, &mut leaves);
        }
        let first = self.events.len();
        self.count_packs();
        for id in self.pools.values().flatten().copied().collect::<Vec<_>>() {
            self.play(id, |agent, out| _ = agent.tick(&mut leaves, out));
        }
        self.apply_writes();
        let despawns = self.events[first..].iter().filter(|event| event.kind == EventKind::Despawn);
        for id in despawns.map(|event| event.agent).rev().collect::<Vec<_>>() {
            self.remove(id);
        }
        std::mem::take(&mut self.events)
    }

    fn obey(&mut self, order: Order, leaves: &mut Leaves<false>) {
        match order {
            Order::Spawn(agent) => {
                let (id, monster) = (agent.id(), agent.monster());
                self.members.insert(id, Member { agent: interpreted::agent(monster, self.seed), monster, pack: None });
                self.pools.entry(monster).or_default().push(id);
                self.seed = mix(self.seed, 1);
            }
            Order::Despawn(id) => {
                self.count_packs();
                self.play(id, |agent, out| agent.despawn(leaves, out));
                self.apply_writes();
                self.remove(id);
            }
            Order::Join(id, pack) => {
                let mate = self.members.values().find(|mate| pack.is_some() && mate.pack == pack);
                let values = mate.map(|mate| mate.agent.variables.to_vec()).unwrap_or_default();
                let member = self.member(id);
                member.pack = pack;
                for (variable, value) in values.into_iter().enumerate().filter(|&(variable, _)| is_shared(variable)) {
                    member.agent.variables[variable] = value;
                }
            }
            Order::Write(id, input) => self.change(id, input.variable, |it| it[input.variable] = input.value),
            Order::WritePool(monster, input) => {
                for id in self.pools.get(&monster).cloned().unwrap_or_default() {
                    self.obey(Order::Write(id, input), leaves);
                }
            }
        }
    }

    fn member(&mut self, id: AgentId) -> &mut Member {
        self.members.get_mut(&id).unwrap()
    }

    fn play(&mut self, id: AgentId, play: impl FnOnce(&mut Agent, &mut Output)) {
        let mut out = Output::default();
        play(&mut self.member(id).agent, &mut out);
        self.events.extend(out.events.into_iter().map(|event| Event::new(id, compiled_event(event))));
        self.writes.extend(out.writes.into_iter().map(|write| (id, write)));
    }

    fn count_packs(&mut self) {
        let Some(variable) = MODEL.variables.iter().position(|it| it.scope == Scope::PackSize) else { return };
        let mut sizes = BTreeMap::new();
        self.members.values().filter_map(|member| member.pack).for_each(|pack| *sizes.entry(pack).or_insert(0) += 1);
        for member in self.members.values_mut() {
            member.agent.variables[variable] = Constant::Int(member.pack.map_or(1, |pack| sizes[&pack]));
        }
    }

    fn change(&mut self, id: AgentId, variable: usize, change: impl Fn(&mut [Constant])) {
        match self.member(id).pack.filter(|_| is_shared(variable)) {
            None => change(&mut self.member(id).agent.variables),
            pack => {
                self.members.values_mut().filter(|it| it.pack == pack).for_each(|it| change(&mut it.agent.variables))
            }
        }
    }

    fn apply_writes(&mut self) {
        for (id, write) in std::mem::take(&mut self.writes) {
            self.change(id, write.variable, |variables| write.apply(variables));
        }
    }

    fn remove(&mut self, id: AgentId) {
        let pool = self.pools.get_mut(&self.members.remove(&id).unwrap().monster).unwrap();
        pool.swap_remove(pool.iter().position(|&other| other == id).unwrap());
    }
}

fn is_shared(variable: usize) -> bool {
    MODEL.variables[variable].scope == Scope::Group
}

#[test]
fn events_and_variables_are_the_interpreters() {
    for pace in [PACES[0], PACES[1]] {
        let mut fight = Fight::new(160, pace);
        let mut interpreted = InterpretedWorld { seed: fight::seed(), ..InterpretedWorld::default() };
        for _ in 0..300 {
            let turn = fight.turn();
            turn.expect(&fight.world, &interpreted.replay(&turn));
            for (&id, member) in &interpreted.members {
                assert_variables(&fight.world.blackboard(id).unwrap(), &member.agent.variables, member.monster);
            }
        }
    }
}
