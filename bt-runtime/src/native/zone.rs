//! A world with its leaves, and with what happened in it kept for the host to read.

use core::mem;
use std::vec::Vec;

use crate::wire::{self, Record};
use crate::{Agent, AgentId, Event, OnChange, Playable, Roster, SnapshotError, World};

pub struct Zone<G: Roster, L> {
    pub world: World<G>,
    pub leaves: L,
    uses_threads: bool,
    /// Those of the last tick, after those of the despawns that came before it.
    events: Vec<Event<G>>,
    /// The ends of what a restore cut short, which go first among the next tick's events.
    restarted: Vec<Event<G>>,
    /// How many of `events` are those. They are only for the host: clients start again from the scene.
    unsent: usize,
    /// The records that go before these events: who has entered, and whether the numbers have changed.
    entered: Vec<Record<G>>,
    /// The same for the next tick.
    pub entering: Vec<Record<G>>,
    /// The agents that the host has despawned since the last tick, as that left them.
    leaving: Vec<Agent<G>>,
    /// Reused, so that a tick's message allocates nothing.
    message: Vec<u8>,
    #[cfg(feature = "reload")]
    pub unread: Unread,
}

/// What the host may have to ask for twice, the first time with too short a buffer.
#[cfg(feature = "reload")]
#[derive(Default)]
pub struct Unread {
    pub report: std::string::String,
    pub recording: Vec<u8>,
    /// Whether each save is the next part of one file.
    pub is_streaming: bool,
}

#[cfg(feature = "reload")]
impl Unread {
    pub fn start_over(&mut self, is_streaming: bool) {
        (self.recording, self.is_streaming) = (Vec::new(), is_streaming);
    }
}

impl<G: Playable<L>, L: Default + Sync> Zone<G, L> {
    pub fn new(seed: u64) -> Self {
        let mut zone = Self {
            world: World::new(seed),
            leaves: L::default(),
            uses_threads: false,
            events: Vec::new(),
            restarted: Vec::new(),
            unsent: 0,
            entered: Vec::new(),
            entering: Vec::new(),
            leaving: Vec::new(),
            message: Vec::new(),
            #[cfg(feature = "reload")]
            unread: Unread::default(),
        };
        zone.use_threads(false);
        zone
    }

    pub fn use_threads(&mut self, allowed: bool) {
        self.uses_threads = allowed;
        #[cfg(feature = "threads")]
        self.world.set_threads(if allowed { crate::Threads::Auto } else { crate::Threads::One });
    }

    /// Goes on with another world, of which nothing has happened yet. It has this one's patch.
    pub fn restore(&mut self, snapshot: &[u8], on_change: OnChange) -> Result<(), SnapshotError> {
        let restore = || World::restore(snapshot, on_change);
        #[cfg(feature = "reload")]
        let restore =
            || self.world.patch().map_or_else(restore, |patch| World::restore_with(&patch, snapshot, on_change));
        self.world = restore()?;
        #[cfg(feature = "reload")]
        self.unread.start_over(false);
        self.use_threads(self.uses_threads);
        let newcomers = agents(&self.world).filter(|agent| agent.age() == 0);
        self.entering = newcomers.flat_map(|agent| wire::enter(&agent, &self.leaves)).collect();
        self.restarted = self.world.drain_events().collect();
        (self.events, self.unsent) = (Vec::new(), 0);
        self.entered.clear();
        self.leaving.clear();
        Ok(())
    }

    pub fn spawn(&mut self, monster: G::Monster) -> AgentId {
        let id = self.world.spawn(monster);
        self.entering.extend(self.world.agent(id).into_iter().flat_map(|agent| wire::enter(&agent, &self.leaves)));
        id
    }

    pub fn client_hash(&self) -> u64 {
        #[cfg(feature = "reload")]
        return self.world.client_hash();
        #[cfg(not(feature = "reload"))]
        G::CLIENT_HASH
    }

    pub fn despawn(&mut self, id: AgentId) -> bool {
        self.leaving.extend(self.world.agent(id));
        self.world.despawn(id, &self.leaves)
    }

    pub fn tick(&mut self) {
        self.world.tick(&self.leaves);
        self.events.clear();
        self.unsent = self.restarted.len();
        self.events.append(&mut self.restarted);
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
        let records = self.entered.iter().copied().chain(self.events[self.unsent..].iter().copied().map(Record::from));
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
