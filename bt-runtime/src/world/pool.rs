//! All the agents of one kind of monster, which share a tree and its stats.

use alloc::vec::Vec;

use super::chunk::{CAPACITY, Chunk};
use super::packs::Packs;
use super::records::Identify;
use crate::{AgentId, Roster};

/// Every chunk but the last is full, and none is empty.
pub struct Store<G: Roster> {
    pub monster: G::Monster,
    pub chunks: Vec<Chunk<G>>,
    /// The last chunk to have been emptied, so that a count that hovers at a chunk's edge allocates nothing.
    spare: Option<Chunk<G>>,
}

impl<G: Roster> Store<G> {
    pub fn new(monster: G::Monster) -> Self {
        Self { monster, chunks: Vec::new(), spare: None }
    }

    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CAPACITY + last.len())
    }

    /// The chunk that has the agent at `index`, and its index there.
    #[inline]
    pub fn find(&self, index: usize) -> (&Chunk<G>, usize) {
        (&self.chunks[index / CAPACITY], index % CAPACITY)
    }

    #[inline]
    pub fn find_mut(&mut self, index: usize) -> (&mut Chunk<G>, usize) {
        (&mut self.chunks[index / CAPACITY], index % CAPACITY)
    }

    /// Makes sure that there is a chunk for one more agent, and gives that agent's index.
    pub fn grow(&mut self) -> usize {
        let index = self.len();
        if index == self.chunks.len() * CAPACITY {
            let fresh = || Chunk::new(G::inspect(&mut G::brain(self.monster), Identify));
            self.chunks.push(self.spare.take().unwrap_or_else(fresh));
        }
        index
    }

    pub fn pop(&mut self) {
        if let Some(last) = self.chunks.last_mut() {
            last.pop();
        }
        if let Some(empty) = self.chunks.pop_if(|last| last.len() == 0) {
            self.spare = Some(empty);
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.chunks.iter().flat_map(|chunk| (0..chunk.len()).map(|index| chunk.records.tag(index).id))
    }
}

/// The agents of one kind of monster in a [`World`](crate::World), for reading and writing their blackboards all at once.
///
/// They are in the order of [`ids`](Self::ids): as spawned, except that the last takes the place of one that leaves.
pub struct Pool<'a, G: Roster> {
    pub(super) store: &'a mut Store<G>,
    pub(super) packs: &'a mut Packs<G>,
}

impl<G: Roster> Pool<'_, G> {
    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Their ids.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.store.ids()
    }

    /// Copies of their variables.
    pub fn blackboards(&self) -> impl Iterator<Item = G::Blackboard> {
        self.store.chunks.iter().flat_map(|chunk| (0..chunk.len()).map(|index| chunk.blackboard(index, self.packs)))
    }

    /// Calls `change` with each agent's position and blackboard. Where it has no calls or bounds checks, the compiler
    /// turns this into vector instructions on just the columns that it touches.
    #[inline]
    pub fn update(&mut self, mut change: impl FnMut(usize, &mut G::Blackboard)) {
        for (number, chunk) in self.store.chunks.iter_mut().enumerate() {
            chunk.update_all(self.packs, number * CAPACITY, &mut change);
        }
    }

    /// Writes one variable of every agent: `pool.write(&distances, |blackboard| &mut blackboard.distance)`.
    ///
    /// # Panics
    ///
    /// If there isn't exactly one value for each agent.
    #[inline]
    pub fn write<T: Copy>(&mut self, values: &[T], variable: impl Fn(&mut G::Blackboard) -> &mut T) {
        assert_eq!(values.len(), self.len(), "a pool takes one value for each of its agents");
        self.update(|index, blackboard| *variable(blackboard) = values[index]);
    }
}
