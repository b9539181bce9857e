//! An agent does the same on its own, and in any world that it is moved to.

use std::collections::BTreeMap;

use bt_runtime::{Agent, AgentId, Event, Events, OnChange, World};
use fastrand::Rng;

use crate::fight::{self, Fight, Order, PACES, Turn};
use crate::forge;
use crate::random::Game;

/// Where an agent of a fight is mirrored.
#[allow(clippy::large_enum_variant, reason = "an agent is large only with the feature `reload`")]
enum Home {
    Alone(Agent<Game>),
    /// As the only agent of a world.
    Lodged(Box<World<Game>>, AgentId),
}

impl Home {
    fn agent(&self, id: AgentId) -> Agent<Game> {
        match self {
            Self::Alone(agent) => *agent,
            Self::Lodged(world, lodger) => world.agent(*lodger).unwrap().with_id(id),
        }
    }

    fn obey(&mut self, order: Order, turn: &Turn, events: &mut Events<Game>) {
        match (self, order) {
            (Self::Alone(agent), Order::Despawn(_)) => agent.despawn(&turn.weather, events),
            (Self::Lodged(world, id), Order::Despawn(_)) => assert!(world.despawn(*id, &turn.weather)),
            (Self::Alone(agent), Order::Write(_, input)) => input.write(agent.blackboard_mut()),
            (Self::Lodged(world, id), Order::Write(_, input)) => world.update(*id, |it| input.write(it)).unwrap(),
            _ => unreachable!("{order:?} is not for one agent on its own"),
        }
    }
}

/// Mirrors each agent of a fight without packs, and lets `rehome` move it before each tick.
fn mirror(mut fight: Fight, ticks: u32, mut rehome: impl FnMut(AgentId, &mut Home)) {
    fight.has_packs = false;
    let mut homes = BTreeMap::new();
    for _ in 0..ticks {
        homes.retain(|&id, _| fight.world.contains(id));
        homes.iter_mut().for_each(|(&id, home)| rehome(id, home));
        let (mut turn, mut alone) = (fight.turn(), Events::new());
        let mut monsters: BTreeMap<_, _> = homes.iter().map(|(&id, home)| (id, home.agent(id).monster())).collect();
        for &order in &turn.orders {
            match order {
                Order::Spawn(agent) => {
                    homes.insert(agent.id(), Home::Alone(agent));
                    monsters.insert(agent.id(), agent.monster());
                }
                Order::WritePool(monster, input) => {
                    for (&id, _) in monsters.iter().filter(|&(_, &kind)| kind == monster) {
                        homes.get_mut(&id).unwrap().obey(Order::Write(id, input), &turn, &mut alone);
                    }
                }
                Order::Despawn(id) | Order::Write(id, _) | Order::Join(id, _) => {
                    homes.get_mut(&id).unwrap().obey(order, &turn, &mut alone);
                    if let Order::Despawn(_) = order {
                        monsters.remove(&id);
                    }
                }
            }
        }
        let mut events = Vec::new();
        for (&id, home) in &mut homes {
            match home {
                Home::Alone(agent) => _ = agent.tick(&turn.weather, &mut alone),
                Home::Lodged(world, _) => {
                    world.tick(&turn.weather);
                    events.extend(world.drain_events().map(|event| Event::new(id, event.kind)));
                }
            }
        }
        events.extend(alone.drain());
        events.sort_by_key(|event| event.agent);
        turn.events.sort_by_key(|event| event.agent);
        turn.expect(&fight.world, &events);
    }
}

#[test]
fn a_lone_agent_does_what_it_would_in_a_world() {
    mirror(Fight::new(100, PACES[0]), 300, |_, _| {});
}

#[test]
fn an_agent_goes_on_from_a_snapshot_alone_or_in_a_world_of_another_age() {
    let mut rng = Rng::with_seed(fight::seed());
    mirror(Fight::new(80, PACES[1]), 200, |id, home| {
        if rng.u32(..12) > 0 {
            return;
        }
        let agent = Agent::restore(&home.agent(id).snapshot(), OnChange::Refuse).unwrap();
        *home = match rng.choice([None, Some(0), Some(1000), Some(1 << 16), Some(1 << 31), Some(1 << 32)]).unwrap() {
            None => Home::Alone(agent),
            Some(age) => {
                let mut world = Box::new(forge::empty_world(u64::saturating_sub(age, rng.u64(..10))));
                let lodger = world.insert(agent).unwrap();
                Home::Lodged(world, lodger)
            }
        };
    });
}
