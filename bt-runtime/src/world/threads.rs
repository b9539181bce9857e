//! Sharing a tick among threads.

use alloc::vec::Vec;
use std::sync::Mutex;

use rayon::prelude::*;

use super::settings::Settings;
use super::storage::Storage;
use crate::{Events, Playable, Roster};

/// When a [`World`](crate::World) shares a tick among the threads of rayon's current pool. The events are the same
/// either way.
///
/// The calling thread takes the place of one of the pool's. Handing rayon the job is such a tick's one allocation.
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

/// Threads that sleep between ticks break even at about this many sleeping agents' time.
const WORTH_THREADS: usize = 250_000;

pub struct Scheduler<G: Roster> {
    pub threads: Threads,
    /// An estimate of what the last tick cost.
    work: usize,
    /// By the number of a chunk, its events while threads run.
    buffers: Vec<Events<G>>,
}

impl<G: Roster> Scheduler<G> {
    pub fn new() -> Self {
        Self { threads: Threads::default(), work: 0, buffers: Vec::new() }
    }

    #[inline]
    pub fn note_work(&mut self, work: usize) {
        self.work = work;
    }

    #[inline]
    pub fn wants_threads(&self) -> bool {
        match self.threads {
            Threads::Auto => self.work >= WORTH_THREADS && rayon::current_num_threads() > 1,
            Threads::One => false,
            Threads::Always => true,
        }
    }

    /// The calling thread begins at once, from the front, and as long as that is the order of ticking, its events are
    /// already in place. The others join in from the back as they wake.
    pub fn tick<L: Sync>(&mut self, storage: &mut Storage<G>, settings: &Settings<G>, leaves: &L, out: &mut Events<G>)
    where
        G: Playable<L>,
    {
        let Storage { chunks, order, .. } = storage;
        self.buffers.resize_with(chunks.len(), Events::new);
        let queue = Mutex::new(chunks.iter_mut().zip(&mut self.buffers).enumerate());
        let waiting = || queue.lock().expect("taking a chunk doesn't panic");
        let help = |_| {
            let (mut awake, mut work) = (None, 0);
            while let Some((_, (chunk, buffer))) = { waiting().next_back() } {
                work += chunk.tick(settings, leaves, &mut awake, buffer);
            }
            work
        };
        let (mut awake, mut led, mut helped, mut in_place) = (None, 0, 0, 0);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| helped = (1..rayon::current_num_threads()).into_par_iter().map(help).sum());
            while let Some((number, (chunk, buffer))) = { waiting().next() } {
                let is_next = order.get(in_place) == Some(&(number as u32));
                in_place += usize::from(is_next);
                led += chunk.tick(settings, leaves, &mut awake, if is_next { out } else { buffer });
            }
        });
        order[in_place..].iter().for_each(|&number| out.append(&mut self.buffers[number as usize]));
        self.work = led + helped;
    }
}
