//! A world's tick.

use core::mem;

use super::World;
use super::columns::prefetch;
use crate::{Event, Events, Playable, Roster};

impl<G: Roster> World<G> {
    /// Ticks every agent, and removes those that despawn. Pass `&()` for `leaves` if the game has none.
    ///
    /// # Panics
    ///
    /// If the world [is poisoned](Self::is_poisoned).
    pub fn tick<L: Sync>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        self.assert_intact();
        if G::USES_RUST && !self.halts.is_empty() {
            self.halt_leaves(leaves);
        }
        self.packs.distribute(&mut self.storage);
        self.poisoned = true;
        #[cfg(feature = "reload")]
        self.tick_interpreted(leaves);
        self.tick_chunks(leaves);
        #[cfg(feature = "reload")]
        self.merge_interpreted();
        self.poisoned = false;
        self.settings.now += 1;
        self.apply_writes();
        if !self.departed.is_empty() || !self.out.despawned.is_empty() {
            self.remove_despawned();
        }
        #[cfg(feature = "reload")]
        self.release_interpreted();
        self.packs.distribute(&mut self.storage);
    }

    /// [`tick`](Self::tick), appending the events to the caller's buffer, after any that weren't drained. The game can
    /// then spawn and update while it reads them, and all its worlds can share one buffer. If a leaf panics, the buffer
    /// keeps what it had, and gets none of that tick.
    pub fn tick_into<L: Sync>(&mut self, leaves: &L, events: &mut Events<G>)
    where
        G: Playable<L>,
    {
        self.assert_intact();
        if !self.out.events.is_empty() {
            events.events.append(&mut self.out.events);
        }
        let earlier = events.events.len();
        mem::swap(&mut self.out.events, &mut events.events);
        let mut world = scopeguard::guard(self, |world| {
            mem::swap(&mut world.out.events, &mut events.events);
            if world.poisoned {
                events.events.truncate(earlier);
            }
        });
        world.tick(leaves);
    }

    /// Takes out the events since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event<G>> {
        self.out.drain()
    }

    #[inline]
    fn tick_chunks<L: Sync>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        #[cfg(feature = "threads")]
        if self.scheduler.wants_threads() {
            return self.scheduler.tick(&mut self.storage, &self.settings, leaves, &mut self.out);
        }
        // Among thousands of small worlds, each of these is a cache miss.
        prefetch(&self.storage.chunks, 0);
        prefetch(&self.out.events, self.out.events.len());
        let (mut awake, chunks) = (None, self.storage.order.len());
        let tick = |position| self.storage.at_mut(position).tick(&self.settings, leaves, &mut awake, &mut self.out);
        let _work: usize = (0..chunks).map(tick).sum();
        #[cfg(feature = "threads")]
        self.scheduler.note_work(_work);
    }

    fn remove_despawned(&mut self) {
        self.departed.drain(..self.long_departed);
        self.move_to_departed();
        self.long_departed = self.departed.len();
    }

    /// Removes the agents that `out` lists as despawned.
    pub(super) fn move_to_departed(&mut self) {
        let ended_by_the_game = self.departed.len();
        // In a loop of its own, the cache misses of all overlap.
        for &id in &self.out.despawned {
            self.packs.prefetch(id.slot);
            self.storage.find(id).inspect(|(chunk, index)| chunk.prefetch(*index));
        }
        while let Some(id) = self.out.despawned.pop() {
            if let Some(mut agent) = self.agent(id) {
                self.remove(id);
                agent.body.despawned = true;
                self.departed.push(agent);
            }
        }
        self.departed[ended_by_the_game..].reverse();
    }
}
