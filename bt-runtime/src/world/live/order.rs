//! Putting what interpreted agents emit in the order of ticking.

use alloc::vec::Vec;

use crate::world::storage::Storage;
use crate::{AgentId, Roster};

pub struct Order<'a, G: Roster> {
    storage: &'a Storage<G>,
    /// By the number of a chunk, its place among them.
    positions: &'a [usize],
}

impl<'a, G: Roster> Order<'a, G> {
    pub fn new(storage: &'a Storage<G>, room: &'a mut Vec<usize>) -> Self {
        room.resize(storage.chunks.len(), 0);
        storage.order.iter().enumerate().for_each(|(position, &number)| room[number as usize] = position);
        Self { storage, positions: room }
    }

    /// Moves `ours` in among `all[start..]`, which are in order already.
    pub fn merge<T: Copy>(&self, all: &mut Vec<T>, start: usize, ours: &mut Vec<T>, id: impl Fn(&T) -> AgentId) {
        let rank = |item: &T| self.storage.address(id(item)).map(|it| (self.positions[it.chunk()], it.index()));
        if !ours.is_sorted_by_key(rank) {
            ours.sort_by_cached_key(rank);
        }
        let mut end = all.len();
        all.extend_from_slice(ours);
        while end > start
            && let Some(item) = ours.pop()
        {
            let place = start + partition(&all[start..end], rank(&item), rank);
            all.copy_within(place..end, place + ours.len() + 1);
            all[place + ours.len()] = item;
            end = place;
        }
        all[start..start + ours.len()].copy_from_slice(ours);
        ours.clear();
    }
}

/// How many of the sorted `items` come before `key`. Most often all do, as for the second event of an agent.
fn partition<T, K: Ord>(items: &[T], key: K, key_of: impl Fn(&T) -> K) -> usize {
    if items.last().is_none_or(|last| key_of(last) < key) {
        items.len()
    } else {
        items.partition_point(|it| key_of(it) < key)
    }
}
