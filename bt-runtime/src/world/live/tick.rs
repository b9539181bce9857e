//! The interpreted agents' part in a world's tick.

use alloc::vec::Vec;
use core::mem;

use super::by_id::Member;
use crate::live::{StepKind, Surroundings};
use crate::{AgentId, Playable, Roster, World};

impl<G: Roster> World<G> {
    /// Goes before the chunks tick, which may write anything to these agents' variables.
    #[inline]
    pub(in crate::world) fn tick_interpreted<L>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        let Some(live) = self.live.as_deref_mut() else { return };
        live.output_starts = [self.out.events.len(), self.out.writes.len(), self.out.despawned.len()];
        for Member { agent, is_recorded } in &mut live.interpreted.members {
            let (id, recorder) = (agent.header.id, live.recorder.as_mut().filter(|_| *is_recorded));
            let (chunk, index) =
                self.storage.find(id).expect("an agent that leaves the world is no longer interpreted");
            let around =
                &mut Surroundings { leaves, pack_size: self.packs.size(id.slot), out: &mut live.out, recorder };
            let mut blackboard = chunk.blackboard(index);
            agent.step(StepKind::Tick, &mut blackboard, &mut live.interpreter, around);
            live.blackboards.push(blackboard);
            live.out.despawned.extend(agent.despawned.then_some(id));
        }
        live.recorder.iter_mut().for_each(|recorder| recorder.end_tick());
    }

    /// Follows the chunks' tick, and leaves the world as if they had ticked every agent.
    #[inline]
    pub(in crate::world) fn merge_interpreted(&mut self) {
        let Some(mut live) = self.live.take() else { return };
        for (member, blackboard) in live.interpreted.members.iter().zip(live.blackboards.drain(..)) {
            self.overwrite(member.agent.header.id, &blackboard);
        }
        let (mut out, [events, writes, despawned]) = (mem::take(&mut self.out), live.output_starts);
        self.merge(&mut out.events, events, &mut live.out.events, |event| event.agent);
        self.merge(&mut out.writes, writes, &mut live.out.writes, |&(id, _)| id);
        self.merge(&mut out.despawned, despawned, &mut live.out.despawned, |&id| id);
        (self.out, self.live) = (out, Some(live));
    }

    /// Follows the tick: agents that have played out what they carried go back to their compiled trees.
    #[inline]
    pub(in crate::world) fn release_interpreted(&mut self) {
        // From the back, since the last takes the place of one that leaves.
        for position in (0..self.interpreted()).rev() {
            let Member { agent, is_recorded } = &self.live().interpreted.members[position];
            if agent.fits_build && !is_recorded {
                let id = agent.header.id;
                self.compile_if_possible(id);
            }
        }
    }

    /// Moves `ours` in among `all[start..]`, which are in the order of ticking.
    fn merge<T: Copy>(&self, all: &mut Vec<T>, start: usize, ours: &mut Vec<T>, id: fn(&T) -> AgentId) {
        let rank = |item: &T| self.rank(id(item));
        if !ours.is_sorted_by_key(rank) {
            ours.sort_by_cached_key(rank);
        }
        let mut end = all.len();
        all.extend_from_slice(ours);
        while let Some(item) = ours.pop() {
            let place = if end == start { end } else { start + partition(&all[start..end], rank(&item), rank) };
            all.copy_within(place..end, place + ours.len() + 1);
            all[place + ours.len()] = item;
            end = place;
        }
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
