//! A world with its leaves, and with what happened in it kept for the host to read.

use core::mem;
use std::vec::Vec;

use crate::wire::{self, Record};
use crate::{Agent, AgentId, Event, Playable, Roster, World};

pub struct Zone<G: Roster, L> {
    pub world: World<G>,
    leaves: L,
    uses_threads: bool,
    /// Those of the last tick, after those of the despawns that came before it.
    events: Vec<Event<G>>,
    /// The `Enter` records that go before these events.
    entered: Vec<Record<G>>,
    /// The same for the next tick.
    entering: Vec<Record<G>>,
    /// The agents that the host has despawned since the last tick, as that left them.
    leaving: Vec<Agent<G>>,
    /// Reused, so that a tick's message allocates nothing.
    message: Vec<u8>,
}

impl<G: Playable<L>, L: Default + Sync> Zone<G, L> {
    pub fn new(seed: u64) -> Self {
        let mut zone = Self {
            world: World::new(seed),
            leaves: L::default(),
            uses_threads: false,
            events: Vec::new(),
            entered: Vec::new(),
            entering: Vec::new(),
            leaving: Vec::new(),
            message: Vec::new(),
        };
        zone.use_threads(false);
        zone
    }

    pub fn use_threads(&mut self, allowed: bool) {
        self.uses_threads = allowed;
        #[cfg(feature = "threads")]
        self.world.set_threads(if allowed { crate::Threads::Auto } else { crate::Threads::One });
    }

    /// Goes on with another world, of which nothing has happened yet.
    pub fn replace(&mut self, world: World<G>) {
        let newcomers = agents(&world).filter(|agent| agent.age() == 0);
        self.entering = newcomers.map(|agent| Record::Enter { agent: agent.id(), monster: agent.monster() }).collect();
        self.world = world;
        self.use_threads(self.uses_threads);
        self.events.clear();
        self.entered.clear();
        self.leaving.clear();
    }

    pub fn spawn(&mut self, monster: G::Monster) -> AgentId {
        let agent = self.world.spawn(monster);
        self.entering.push(Record::Enter { agent, monster });
        agent
    }

    pub fn despawn(&mut self, id: AgentId) -> bool {
        self.leaving.extend(self.world.agent(id));
        self.world.despawn(id, &self.leaves)
    }

    pub fn tick(&mut self) {
        self.world.tick(&self.leaves);
        self.events.clear();
        self.events.extend(self.world.drain_events());
        mem::swap(&mut self.entered, &mut self.entering);
        self.entering.clear();
        self.leaving.clear();
    }

    pub fn events(&self) -> &[Event<G>] {
        &self.events
    }

    /// The last tick, for a client that has had all those before.
    pub fn tick_message(&mut self) -> &[u8] {
        self.message.clear();
        let records = self.entered.iter().copied().chain(self.events.iter().copied().map(Record::from));
        wire::write_tick(self.last_tick(), records, &mut self.message);
        &self.message
    }

    /// The world as the last tick left it. What the host has spawned or despawned since is in the next tick's message.
    pub fn scene_message(&mut self) -> &[u8] {
        self.message.clear();
        let present = agents(&self.world).chain(self.leaving.iter().copied()).filter(|agent| agent.age() > 0);
        let records = present.flat_map(|agent| wire::enter(&agent, &self.leaves));
        wire::write_tick(self.last_tick(), records, &mut self.message);
        &self.message
    }

    fn last_tick(&self) -> u64 {
        self.world.now().saturating_sub(1)
    }
}

fn agents<G: Roster>(world: &World<G>) -> impl Iterator<Item = Agent<G>> {
    world.ids().filter_map(|id| world.agent(id))
}
