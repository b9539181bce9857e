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
/// The calling thread takes the place of one of the pool's. Such a tick allocates twice, to hand rayon its jobs.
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
    /// By the number of a chunk.
    outputs: Vec<Mutex<Output<G>>>,
}

impl<G: Roster> Scheduler<G> {
    pub fn new() -> Self {
        Self { threads: Threads::default(), work: 0, outputs: Vec::new() }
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

    /// The calling thread begins at once, and the others join in as they wake. It also puts the events in order between
    /// its chunks, so that no thread waits for another and little is left for the end.
    pub fn tick<L: Sync>(&mut self, storage: &mut Storage<G>, settings: &Settings<G>, leaves: &L, out: &mut Events<G>)
    where
        G: Playable<L>,
    {
        self.outputs.resize_with(storage.chunks.len(), Default::default);
        let (outputs, mut due) = (&self.outputs[..], &storage.order[..]);
        let waiting = Mutex::new(storage.chunks.iter_mut().zip(outputs).filter(|(chunk, _)| chunk.len() > 0));
        let share = |after_chunk: &mut dyn FnMut()| {
            let (mut awake, mut work) = (None, 0);
            while let Some((chunk, output)) = { waiting.lock().expect("no leaf runs under this lock").next() } {
                let mut output = output.lock().expect("a poisoned world doesn't tick");
                // On this thread's stack, its length shares no cache line with another's.
                let mut events = mem::take(&mut output.events);
                work += chunk.tick(settings, leaves, &mut awake, &mut events);
                *output = Output { events, is_ready: true };
                drop(output);
                after_chunk();
            }
            work
        };
        let mut collect = || {
            while let [next, later @ ..] = due
                && let Ok(mut output) = outputs[*next as usize].try_lock()
                && mem::take(&mut output.is_ready)
            {
                out.append(&mut output.events);
                due = later;
            }
        };
        let (helpers, mut helped) = (1..rayon::current_num_threads(), 0);
        let led = rayon::in_place_scope(|scope| {
            // For a lone job rayon wakes nobody while a thread still looks for work, which may be on our own core.
            scope.spawn(|_| ());
            scope.spawn(|_| helped = helpers.into_par_iter().with_max_len(1).map(|_| share(&mut || ())).sum());
            share(&mut collect)
        });
        collect();
        self.work = led + helped;
    }
}

/// What one chunk has emitted. It is empty between ticks, and keeps its room.
struct Output<G: Roster> {
    events: Events<G>,
    is_ready: bool,
}

impl<G: Roster> Default for Output<G> {
    fn default() -> Self {
        Self { events: Events::new(), is_ready: false }
    }
}
