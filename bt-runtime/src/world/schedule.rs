//! Ticking every chunk of a world, on one thread or on several.

use super::chunk::Chunk;
use super::packs::Packs;
use super::sweep::Sweep;
use super::{Path, World};
use crate::{Events, Playable, Roster};

/// When a [`World`] shares a tick among the threads of rayon's current pool. The events are the same either way.
///
/// The calling thread takes the place of one of the pool's. Handing rayon the job is such a tick's one allocation.
#[cfg(feature = "threads")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threads {
    /// When the last tick was enough work to pay for waking them.
    #[default]
    Auto,
    /// Never.
    One,
    /// On every tick, as is best where Rust leaves are slow.
    Always,
}

/// About the time of this many sleeping agents goes into one ordinary tick.
const COST_OF_WAKING: usize = 30;

/// Threads that sleep between ticks break even at about this many sleeping agents' time.
#[cfg(feature = "threads")]
const WORTH_THREADS: usize = 250_000;

/// What every chunk's tick has in common.
struct Shared<'a, G: Roster, L> {
    packs: &'a Packs<G>,
    leaves: &'a L,
    now: u32,
    path: Path,
}

impl<G: Playable<L>, L> Shared<'_, G, L> {
    /// Gives the work done, in sleeping agents.
    fn tick(&self, monster: G::Monster, chunk: &mut Chunk<G>, out: &mut Events<G>) -> usize {
        let &Self { packs, leaves, now, path } = self;
        if packs.changed {
            chunk.refresh(packs);
        }
        let (len, stats) = (chunk.len(), G::stats(monster));
        len + COST_OF_WAKING * G::visit(&mut G::brain(monster), Sweep { chunk, stats, leaves, now, path, out })
    }
}

impl<G: Roster> World<G> {
    pub(super) fn tick_chunks<L: Sync>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        let shared = Shared { packs: &self.packs, leaves, now: self.now as u32, path: self.path };
        #[cfg(feature = "threads")]
        if match self.threads {
            Threads::Auto => self.work >= WORTH_THREADS && rayon::current_num_threads() > 1,
            Threads::One => false,
            Threads::Always => true,
        } {
            self.work = shared.tick_on_threads(&mut self.stores, &mut self.out);
            return;
        }
        self.work = 0;
        for store in &mut self.stores {
            for chunk in &mut store.chunks {
                self.work += shared.tick(store.monster, chunk, &mut self.out);
            }
        }
    }
}

#[cfg(feature = "threads")]
impl<G: Playable<L>, L: Sync> Shared<'_, G, L> {
    /// The calling thread begins at once, from the front, and its events are already in place. Helpers join in from
    /// the back as they wake.
    fn tick_on_threads(&self, stores: &mut [super::pool::Store<G>], out: &mut Events<G>) -> usize {
        use core::{iter, mem};
        use std::sync::Mutex;

        use rayon::prelude::*;

        let chunks = stores.iter_mut().flat_map(|store| {
            let monster = store.monster;
            store.chunks.iter_mut().map(move |chunk| (monster, chunk))
        });
        let queue = Mutex::new(chunks);
        let waiting = || queue.lock().expect("taking a chunk doesn't panic");
        let tick_apart = |(monster, chunk): (G::Monster, &mut Chunk<G>)| {
            let mut own = mem::take(&mut chunk.out);
            let work = self.tick(monster, chunk, &mut own);
            chunk.out = own;
            work
        };
        let help = |_| iter::from_fn(|| waiting().next_back()).map(tick_apart).sum::<usize>();
        let mut helped = 0;
        let led: usize = rayon::in_place_scope(|scope| {
            scope.spawn(|_| helped = (1..rayon::current_num_threads()).into_par_iter().map(help).sum());
            iter::from_fn(|| waiting().next()).map(|(monster, chunk)| self.tick(monster, chunk, out)).sum()
        });
        stores.iter_mut().flat_map(|store| &mut store.chunks).for_each(|chunk| out.append(&mut chunk.out));
        led + helped
    }
}
