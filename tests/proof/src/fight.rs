//! Plays the game's part at random: spawns, despawns, packs and blackboard writes, which others can then replay.

use bt_rules::model::{Constant, Scope, Type};
use bt_runtime::{Agent, AgentId, Event, Named, PackId, Path, Roster, Threads, World};
use fastrand::Rng;

use crate::ledger::Ledger;
use crate::random::{Blackboard, Game, MODEL, Monster, Weather};

/// Writes per agent and tick. Under the quiet ones, agents sleep through whole actions and cooldowns.
pub const PACES: [f64; 3] = [0.7, 0.08, 0.01];

#[derive(Clone, Copy, Debug)]
pub struct Input {
    pub variable: usize,
    pub value: Constant,
}

impl Input {
    pub fn random(rng: &mut Rng) -> Self {
        let is_writable = |&index: &usize| !matches!(MODEL.variables[index].scope, Scope::Flag | Scope::PackSize);
        let variable = std::iter::repeat_with(|| rng.usize(..MODEL.variables.len())).find(is_writable).unwrap();
        let value = match MODEL.variables[variable].ty {
            Type::Int => Constant::Int(rng.i32(0..5)),
            Type::Float => Constant::Float(rng.i32(0..20) as f32 / 4.0),
            Type::Bool => Constant::Bool(rng.bool()),
            Type::Id => Constant::Id([0, 7, 7 << 40][rng.usize(..3)]),
            Type::Enum(id) => Constant::Member(id, rng.usize(..MODEL.enums[id].members.len())),
        };
        Self { variable, value }
    }

    pub fn write(self, blackboard: &mut Blackboard) {
        Game::set(blackboard, self.variable, self.value.into()).unwrap();
    }
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "an agent is large only with the feature `reload`")]
pub enum Order {
    /// The agent as the world made it.
    Spawn(Agent<Game>),
    Despawn(AgentId),
    Join(AgentId, Option<PackId>),
    Write(AgentId, Input),
    WritePool(Monster, Input),
}

/// What the game did before a tick, and what came of it.
pub struct Turn {
    pub tick: u64,
    pub weather: Weather,
    pub orders: Vec<Order>,
    pub events: Vec<Event<Game>>,
}

impl Turn {
    pub fn replay(&self, world: &mut World<Game>) {
        for &order in &self.orders {
            obey(world, order, &self.weather);
        }
        world.tick(&self.weather);
        let events: Vec<_> = world.drain_events().collect();
        self.expect(world, &events);
    }

    /// Fails with the events of the first agent that differs.
    pub fn expect(&self, world: &World<Game>, events: &[Event<Game>]) {
        let Some(at) = (0..events.len().max(self.events.len())).find(|&at| events.get(at) != self.events.get(at))
        else {
            return;
        };
        for id in [events.get(at), self.events.get(at)].into_iter().flatten().map(|event| event.agent) {
            let own =
                |all: &[Event<Game>]| all.iter().filter(|it| it.agent == id).map(|it| it.kind).collect::<Vec<_>>();
            assert_eq!(own(&self.events), own(events), "tick {}, {:?}", self.tick, world.agent(id));
        }
        panic!("tick {}: the agents' events come in another order", self.tick);
    }
}

fn obey(world: &mut World<Game>, order: Order, weather: &Weather) {
    match order {
        Order::Spawn(agent) => assert_eq!(world.spawn(agent.monster()), agent.id()),
        Order::Despawn(id) => assert!(world.despawn(id, weather)),
        Order::Join(id, pack) => assert!(world.set_pack(id, pack)),
        Order::Write(id, input) => world.update(id, |blackboard| input.write(blackboard)).unwrap(),
        Order::WritePool(monster, input) => world.pool(monster).update(|_, blackboard| input.write(blackboard)),
    }
}

/// A world under random orders, whose every event goes through a [`Ledger`]. It begins on the ordinary path.
pub struct Fight {
    pub world: World<Game>,
    pub ledger: Ledger,
    /// What is spawned, with equal odds.
    pub monsters: Vec<Monster>,
    pub has_packs: bool,
    pub pace: f64,
    crowd: usize,
    weather: Weather,
    rng: Rng,
}

/// An empty world that can replay any fight.
pub fn world(path: Path) -> World<Game> {
    let mut world = World::new(seed());
    world.set_path(path);
    // Left to itself, a world gives the ordinary tick to kinds with as few agents as these.
    world.force_columns();
    world.set_threads(Threads::One);
    world
}

pub fn seed() -> u64 {
    env!("PROOF_SEED").parse().unwrap()
}

impl Fight {
    pub fn new(crowd: usize, pace: f64) -> Self {
        Self {
            world: world(Path::Ordinary),
            ledger: Ledger::new(),
            monsters: Monster::ALL.to_vec(),
            has_packs: true,
            pace,
            crowd,
            weather: Weather::default(),
            rng: Rng::with_seed(seed() ^ pace.to_bits()),
        }
    }

    pub fn turn(&mut self) -> Turn {
        self.weather.omen ^= self.rng.f64() < self.pace / 2.0 + 0.02;
        let orders = self.give_orders();
        let tick = self.world.now();
        self.world.tick(&self.weather);
        let turn = Turn { tick, weather: self.weather, orders, events: self.world.drain_events().collect() };
        self.ledger.check(&turn, &self.world);
        turn
    }

    fn give_orders(&mut self) -> Vec<Order> {
        let mut orders = Vec::new();
        while self.world.len() < self.crowd {
            let id = self.world.spawn(*self.rng.choice(&self.monsters).unwrap());
            orders.push(Order::Spawn(self.world.agent(id).unwrap()));
        }
        let mut ids: Vec<_> = self.world.ids().collect();
        for _ in 0..(self.crowd as f64 * self.pace + self.rng.f64()) as usize {
            let index = self.rng.usize(..ids.len());
            let order = match self.rng.u32(..100) {
                0 => Order::Despawn(ids.swap_remove(index)),
                1..=4 if self.has_packs => {
                    let pack = PackId(self.rng.u64(..self.crowd as u64 / 8));
                    Order::Join(ids[index], (self.rng.u32(..4) > 0).then_some(pack))
                }
                _ if self.rng.usize(..self.crowd) == 0 => {
                    Order::WritePool(*self.rng.choice(&self.monsters).unwrap(), Input::random(&mut self.rng))
                }
                _ => Order::Write(ids[index], Input::random(&mut self.rng)),
            };
            obey(&mut self.world, order, &self.weather);
            orders.push(order);
        }
        orders
    }
}
