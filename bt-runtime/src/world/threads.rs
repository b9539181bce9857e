//! Sharing a tick among threads.

use alloc::vec::Vec;
use core::mem;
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
    /// For each thread, the events of the chunk that it ticks. Reused, they stay in its cache.
    buffers: Vec<Events<G>>,
    /// See [`Output::early`].
    early: Vec<(bool, Events<G>)>,
}

impl<G: Roster> Scheduler<G> {
    pub fn new() -> Self {
        Self { threads: Threads::default(), work: 0, buffers: Vec::new(), early: Vec::new() }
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

    /// The calling thread begins at once, and the others join in as they wake.
    pub fn tick<L: Sync>(&mut self, storage: &mut Storage<G>, settings: &Settings<G>, leaves: &L, out: &mut Events<G>)
    where
        G: Playable<L>,
    {
        self.buffers.resize_with(rayon::current_num_threads(), Events::new);
        self.early.resize_with(storage.chunks.len(), Default::default);
        let waiting = Mutex::new((0..).zip(&mut storage.chunks));
        let output = Mutex::new(Output { due: &storage.order, early: &mut self.early, out });
        let share = |buffer: &mut Events<G>| {
            // On this thread's stack, its length shares no cache line with another's.
            let (mut events, mut awake, mut work) = (mem::take(buffer), None, 0);
            while let Some((number, chunk)) = { waiting.lock().expect(NO_PANIC).next() } {
                if chunk.len() > 0 {
                    work += chunk.tick(settings, leaves, &mut awake, &mut events);
                    output.lock().expect(NO_PANIC).add(number, &mut events);
                }
            }
            *buffer = events;
            work
        };
        let ((ours, theirs), mut helped) = (self.buffers.split_at_mut(1), 0);
        let led = rayon::in_place_scope(|scope| {
            scope.spawn(|_| helped = theirs.par_iter_mut().with_max_len(1).map(share).sum());
            share(&mut ours[0])
        });
        self.work = led + helped;
    }
}

const NO_PANIC: &str = "no leaf runs under a lock";

/// Puts the events of chunks in the order of ticking while the threads run, so that none of it is left for the end.
struct Output<'a, G: Roster> {
    /// The numbers of the chunks whose events aren't in `out` yet.
    due: &'a [u32],
    /// By the number of a chunk: whether it was done before its turn, and its events.
    early: &'a mut [(bool, Events<G>)],
    out: &'a mut Events<G>,
}

impl<G: Roster> Output<'_, G> {
    fn add(&mut self, number: u32, events: &mut Events<G>) {
        if self.due[0] != number {
            let (is_done, early) = &mut self.early[number as usize];
            *is_done = true;
            return early.append(events);
        }
        self.out.append(events);
        self.due = &self.due[1..];
        while let [next, later @ ..] = self.due
            && let (is_done @ true, early) = &mut self.early[*next as usize]
        {
            self.out.append(early);
            (*is_done, self.due) = (false, later);
        }
    }
}
