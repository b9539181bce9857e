//! The interpreted agents' part in a world's tick.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

use bt_live::recording::Recorder;
#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::by_id::Member;
use super::order::Order;
use crate::live::{Output, Sheets, StepKind, Surroundings};
use crate::world::columns::prefetch;
use crate::world::packs::Packs;
use crate::world::storage::Storage;
use crate::{AgentId, Events, Playable, Roster, World};

/// How many agents one thread takes at a time.
#[cfg(feature = "threads")]
const BATCH: usize = 1024;

/// How many members ahead of the tick their memory is asked for.
const LEAD: usize = 6;

const IS_STORED: &str = "an agent that leaves the world is no longer interpreted";

/// What a tick has made of some members. It is empty between ticks, and keeps its room.
pub struct Batch<G: Roster> {
    out: Events<G>,
    scratch: Output,
    blackboards: Vec<(AgentId, G::Blackboard)>,
    /// Those that have played out what they carried.
    released: Vec<AgentId>,
}

/// What every member reads.
struct Scene<'a, G: Roster, L> {
    packs: &'a Packs<G>,
    sheets: &'a Arc<Sheets<G>>,
    leaves: &'a L,
}

impl<G: Roster> World<G> {
    /// Goes before the chunks tick, which may write anything to these agents' variables.
    #[inline]
    pub(in crate::world) fn tick_interpreted<L: Sync>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        #[cfg(feature = "threads")]
        let uses_threads = self.is_worth_threads(self.interpreted());
        let Some(live) = self.live.as_deref_mut() else { return };
        live.output_starts = [self.out.events.len(), self.out.writes.len(), self.out.despawned.len()];
        let (scene, storage) = (&Scene { packs: &self.packs, sheets: &live.sheets, leaves }, &mut self.storage);
        let members = &mut live.interpreted.members[..];
        #[cfg(feature = "threads")]
        let members = if uses_threads {
            live.batches.resize_with(members.len().div_ceil(BATCH), Batch::new);
            members.par_chunks_mut(BATCH).zip(&mut live.batches).for_each(|(members, batch)| {
                let unrecorded = members.iter_mut().filter(|it| !it.is_recorded);
                unrecorded.for_each(|member| batch.tick_copy(member, storage, scene, None));
            });
            if let Some(recorder) = &mut live.recorder {
                let recorded = members.iter_mut().filter(|it| it.is_recorded);
                recorded.for_each(|member| live.batches[0].tick_copy(member, storage, scene, Some(recorder)));
            }
            &mut []
        } else {
            members
        };
        if !members.is_empty() {
            live.batches.resize_with(1, Batch::new);
            live.batches[0].tick_all(members, storage, scene, live.recorder.as_mut());
        }
        live.recorder.iter_mut().for_each(|recorder| recorder.end_tick());
    }

    /// Whether to share the work on so many interpreted agents.
    #[cfg(feature = "threads")]
    #[inline]
    pub(super) fn is_worth_threads(&self, agents: usize) -> bool {
        agents > BATCH && self.scheduler.threads != crate::Threads::One && rayon::current_num_threads() > 1
    }

    /// Follows the chunks' tick, and leaves the world as if they had ticked every agent.
    #[inline]
    pub(in crate::world) fn merge_interpreted(&mut self) {
        let Some(mut live) = self.live.take_if(|live| !live.batches.is_empty()) else { return };
        for batch in &mut live.batches {
            batch.blackboards.drain(..).for_each(|(id, blackboard)| self.overwrite(id, &blackboard));
            live.out.append(&mut batch.out);
        }
        let (order, [events, writes, despawned]) = (Order::new(&self.storage, &mut live.positions), live.output_starts);
        order.merge(&mut self.out.events, events, &mut live.out.events, |event| event.agent);
        order.merge(&mut self.out.writes, writes, &mut live.out.writes, |&(id, _)| id);
        order.merge(&mut self.out.despawned, despawned, &mut live.out.despawned, |&id| id);
        self.live = Some(live);
    }

    /// Follows the tick: agents that have played out what they carried go back to their compiled trees.
    #[inline]
    pub(in crate::world) fn release_interpreted(&mut self) {
        let Some(live) = &mut self.live else { return };
        let mut batches = mem::take(&mut live.batches);
        batches.iter_mut().flat_map(|batch| batch.released.drain(..)).for_each(|id| self.compile_if_possible(id));
        self.live().batches = batches;
    }
}

impl<G: Roster> Batch<G> {
    fn new() -> Self {
        let (out, scratch, blackboards, released) = Default::default();
        Self { out, scratch, blackboards, released }
    }

    fn tick_all<L>(
        &mut self,
        members: &mut [Member<G>],
        storage: &mut Storage<G>,
        scene: &Scene<G, L>,
        mut recorder: Option<&mut Recorder>,
    ) where
        G: Playable<L>,
    {
        for position in 0..members.len() {
            prefetch(members, position + LEAD);
            let member = &mut members[position];
            let recorder = recorder.as_deref_mut().filter(|_| member.is_recorded);
            // No chunk touches the agents of such a kind.
            if scene.sheets.interprets(member.agent.monster) {
                let (chunk, index) = storage.find_mut(member.agent.header.id).expect(IS_STORED);
                chunk.edit(
                    index,
                    #[inline(always)]
                    |blackboard| self.tick(member, blackboard, scene, recorder),
                );
            } else {
                self.tick_copy(member, storage, scene, recorder);
            }
        }
    }

    /// Keeps the variables until the chunks have ticked.
    #[inline(never)]
    fn tick_copy<L>(
        &mut self,
        member: &mut Member<G>,
        storage: &Storage<G>,
        scene: &Scene<G, L>,
        recorder: Option<&mut Recorder>,
    ) where
        G: Playable<L>,
    {
        let (chunk, index) = storage.find(member.agent.header.id).expect(IS_STORED);
        let mut blackboard = chunk.blackboard(index);
        self.tick(member, &mut blackboard, scene, recorder);
        self.blackboards.push((member.agent.header.id, blackboard));
    }

    #[inline(never)]
    fn tick<L>(
        &mut self,
        member: &mut Member<G>,
        blackboard: &mut G::Blackboard,
        scene: &Scene<G, L>,
        recorder: Option<&mut Recorder>,
    ) where
        G: Playable<L>,
    {
        let (Member { agent, is_recorded }, &Scene { packs, sheets, leaves }) = (member, scene);
        let (id, Self { out, scratch, released, .. }) = (agent.header.id, self);
        let around = &mut Surroundings { sheets, leaves, pack_size: packs.size(id.slot), out, scratch, recorder };
        agent.step(StepKind::Tick, blackboard, around);
        if agent.despawned {
            out.despawned.push(id);
        } else if !*is_recorded && agent.fits_build(sheets) {
            released.push(id);
        }
    }
}
