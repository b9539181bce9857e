//! The agent manager.

mod chunk;
mod ids;
mod instructions;
mod packs;
mod pool;
mod records;
#[cfg(feature = "serde")]
mod saved;
mod schedule;
mod sift;
mod sweep;

use alloc::vec::Vec;
use core::{fmt, mem};

use bt_rules::random::mix;

use self::ids::{Address, Ids};
pub use self::packs::PackId;
use self::packs::Packs;
pub use self::pool::Pool;
use self::pool::Store;
#[cfg(feature = "threads")]
pub use self::schedule::Threads;
use crate::body::Order;
use crate::brain::TRACED_ANYWAY;
use crate::{Agent, AgentId, Event, Events, Named, Playable, Roster};

/// How a [`World`] ticks. The events are the same on every path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    /// Finds the agents for which something can change, with this machine's widest instructions, and ticks those.
    #[default]
    Vector,
    /// The same, with only the instructions that the program was compiled for.
    Portable,
    /// Ticks every agent.
    Ordinary,
}

/// Owns a crowd of monsters and ticks them all.
///
/// Agents are ticked, and their events come, by kind of monster in sheet order, and then in the order of their
/// [`Pool`]. An agent is found by its id in constant time, and the id of one that has left is refused.
pub struct World<G: Roster> {
    stores: Vec<Store<G>>,
    ids: Ids,
    packs: Packs<G>,
    out: Events<G>,
    departed: Vec<Agent<G>>,
    /// How many of those were there when the last tick ended.
    long_departed: usize,
    now: u64,
    /// Moves on with each spawn.
    seed: u64,
    path: Path,
    #[cfg(feature = "threads")]
    threads: Threads,
    /// An estimate of what the last tick cost.
    work: usize,
}

impl<G: Roster> World<G> {
    /// An empty world. The same seed and the same calls give the same events on any machine.
    pub fn new(seed: u64) -> Self {
        Self {
            stores: G::Monster::ALL.iter().map(|&monster| Store::new(monster)).collect(),
            ids: Ids::default(),
            packs: Packs::new(),
            out: Events::new(),
            departed: Vec::new(),
            long_departed: 0,
            now: 0,
            seed,
            path: Path::default(),
            #[cfg(feature = "threads")]
            threads: Threads::default(),
            work: 0,
        }
    }

    /// How many ticks it has had, which is the number of the next.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every agent, in the order of ticking.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.stores.iter().flat_map(Store::ids)
    }

    /// Adds a monster, with a seed that follows from the world's. The first has the world's own, so it fights as it
    /// does in the simulator.
    pub fn spawn(&mut self, monster: G::Monster) -> AgentId {
        let agent = Agent::new(monster, self.seed);
        self.seed = mix(self.seed, 1);
        self.add(agent)
    }

    /// Adds an agent as it is, in mid-action too, under a new id. Refuses one that has despawned.
    pub fn insert(&mut self, agent: Agent<G>) -> Option<AgentId> {
        (!agent.is_despawned()).then(|| self.add(agent))
    }

    /// Ends an agent: halts whatever it runs, locked or not, and emits `Despawn`. False if there is no such agent.
    pub fn despawn<L>(&mut self, id: AgentId, leaves: &L) -> bool
    where
        G: Playable<L>,
    {
        let Some(mut agent) = self.agent(id) else { return false };
        agent.obey::<L, TRACED_ANYWAY>(Order::Despawn, leaves, &mut self.out);
        self.apply_writes();
        self.take(id);
        self.departed.push(agent);
        true
    }

    /// Takes an agent out as it is, with no event, to go on somewhere else.
    pub fn take(&mut self, id: AgentId) -> Option<Agent<G>> {
        let (address, agent) = (self.locate(id)?, self.agent(id)?);
        self.set_pack(id, None);
        let store = &self.stores[address.pool];
        let (chunk, index) = store.find(store.len() - 1);
        let (last, membership) =
            (chunk.agent(index, store.monster, &self.packs, self.now as u32), chunk.membership(index));
        self.put(address, last);
        let store = &mut self.stores[address.pool];
        let (chunk, index) = store.find_mut(address.index);
        chunk.set_membership(index, membership);
        store.pop();
        self.ids.release(id);
        Some(agent)
    }

    /// Whether the agent is still here.
    pub fn contains(&self, id: AgentId) -> bool {
        self.locate(id).is_some()
    }

    /// An agent's kind.
    pub fn monster(&self, id: AgentId) -> Option<G::Monster> {
        Some(self.stores[self.locate(id)?.pool].monster)
    }

    /// A copy of an agent, with all its state.
    pub fn agent(&self, id: AgentId) -> Option<Agent<G>> {
        let Address { pool, index } = self.locate(id)?;
        let (chunk, index) = self.stores[pool].find(index);
        Some(chunk.agent(index, self.stores[pool].monster, &self.packs, self.now as u32))
    }

    /// A copy of an agent's variables.
    #[inline]
    pub fn blackboard(&self, id: AgentId) -> Option<G::Blackboard> {
        let Address { pool, index } = self.locate(id)?;
        let (chunk, index) = self.stores[pool].find(index);
        Some(chunk.blackboard(index, &self.packs))
    }

    /// Changes an agent's variables. A group variable changes for its whole pack.
    #[inline]
    pub fn update<R>(&mut self, id: AgentId, change: impl FnOnce(&mut G::Blackboard) -> R) -> Option<R> {
        let Address { pool, index } = self.locate(id)?;
        let (chunk, index) = self.stores[pool].find_mut(index);
        Some(chunk.update(index, &mut self.packs, change))
    }

    /// All the agents of one kind.
    pub fn pool(&mut self, monster: G::Monster) -> Pool<'_, G> {
        Pool { store: &mut self.stores[monster.index()], packs: &mut self.packs }
    }

    /// The pack that an agent is in.
    pub fn pack(&self, id: AgentId) -> Option<PackId> {
        let Address { pool, index } = self.locate(id)?;
        let (chunk, index) = self.stores[pool].find(index);
        Some(self.packs.id(chunk.membership(index)?))
    }

    /// Moves an agent into a pack, or out of any. False if there is no such agent.
    ///
    /// A pack begins with the group variables of its first member, and ends when the last leaves. An agent that leaves
    /// keeps the values for itself.
    pub fn set_pack(&mut self, id: AgentId, pack: Option<PackId>) -> bool {
        let Some(Address { pool, index }) = self.locate(id) else { return false };
        let (chunk, index) = self.stores[pool].find_mut(index);
        let blackboard = chunk.keep_pack_values(index, &self.packs);
        let joined = pack.map(|pack| self.packs.join(pack, &blackboard));
        if let Some(left) = chunk.membership(index) {
            self.packs.leave(left);
        }
        chunk.set_membership(index, joined);
        true
    }

    /// Ticks every agent, and removes those that despawn. Pass `&()` for `leaves` if the game has none.
    pub fn tick<L: Sync>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        self.tick_chunks(leaves);
        self.packs.changed = false;
        self.now += 1;
        self.apply_writes();
        self.departed.drain(..self.long_departed);
        let ended_by_the_game = self.departed.len();
        while let Some(id) = self.out.despawned.pop() {
            if let Some(mut agent) = self.take(id) {
                agent.body.despawned = true;
                self.departed.push(agent);
            }
        }
        self.departed[ended_by_the_game..].reverse();
        self.long_departed = self.departed.len();
    }

    /// The agents that despawned on the last tick, or through [`despawn`](Self::despawn) just before or after it, as
    /// they were at their end. Their ids are refused by now, so this is where to find what died, and where.
    pub fn departed(&self) -> &[Agent<G>] {
        &self.departed
    }

    /// Takes out the events since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event<G>> {
        self.out.drain()
    }

    /// Chooses how to tick, for measuring and testing.
    pub fn set_path(&mut self, path: Path) {
        self.path = path;
        // The ordinary path leaves the alarms stale.
        self.stores.iter_mut().flat_map(|store| &mut store.chunks).for_each(|chunk| chunk.wake_all(self.now as u32));
    }

    /// Chooses when to use threads.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }

    #[inline]
    fn locate(&self, id: AgentId) -> Option<Address> {
        let address = self.ids.address(id)?;
        let (chunk, index) = self.stores[address.pool].find(address.index);
        (chunk.records.tag(index).id == id).then_some(address)
    }

    fn add(&mut self, agent: Agent<G>) -> AgentId {
        let id = self.ids.allocate();
        self.push(agent.with_id(id));
        id
    }

    fn push(&mut self, agent: Agent<G>) {
        let pool = agent.monster.index();
        let index = self.stores[pool].grow();
        self.put(Address { pool, index }, agent);
    }

    fn put(&mut self, address: Address, agent: Agent<G>) {
        let (chunk, index) = self.stores[address.pool].find_mut(address.index);
        chunk.put(index, agent, self.now as u32);
        self.ids.place(agent.id(), address);
    }

    fn apply_writes(&mut self) {
        let mut writes = mem::take(&mut self.out.writes);
        for (id, write) in writes.drain(..) {
            self.update(id, |blackboard| G::apply(blackboard, write));
        }
        self.out.writes = writes;
    }
}

impl<G: Roster> fmt::Debug for World<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("now", &self.now).field("len", &self.len()).finish_non_exhaustive()
    }
}
