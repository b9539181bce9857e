//! Agents that stay in a world's storage, but that something else ticks.

#![allow(dead_code)]

use super::World;
use crate::body::Body;
use crate::{Agent, AgentId, Named, Roster};

impl<G: Roster> World<G> {
    /// While it is set aside, an agent gets no ordinary tick, and the vector pass may write anything to its variables.
    /// The mark belongs to the slot of the id, so clear it before the agent leaves.
    pub(crate) fn set_aside(&mut self, id: AgentId, aside: bool) {
        let (marks, slot) = (&mut self.settings.aside, id.slot as usize);
        if aside && slot >= marks.len() {
            marks.resize(slot + 1, false);
        }
        if let Some(mark) = marks.get_mut(slot)
            && core::mem::replace(mark, aside)
            && let Some(row) = self.row(id)
        {
            self.put(id, row.into());
        }
    }

    /// Replaces the stats of every monster, and wakes all agents.
    pub(crate) fn set_stats(&mut self, stats: &'static [G::Stats]) {
        self.settings.stats = Some(stats);
        let stores = self.storage.chunks.iter_mut().filter_map(|chunk| chunk.columns.as_mut());
        stores.for_each(|columns| columns.wakes_all = true);
    }

    /// Sorts agents in the order of ticking: the kind, and the position in its pool.
    pub(crate) fn rank(&self, id: AgentId) -> Option<(usize, usize)> {
        let (address, monster) = (self.storage.address(id)?, self.monster(id)?);
        let mut parts = self.storage.span(monster).parts();
        let (_, indexes, before) = parts.find(|part| self.storage.order[part.0] as usize == address.chunk())?;
        Some((monster.index(), before + address.index() - indexes.start))
    }

    /// An agent's variables and header as its next tick would find them, with its pack's values and size.
    pub(crate) fn body(&self, id: AgentId) -> Option<Body<G>> {
        Some(self.row(id)?.body)
    }

    /// Replaces an agent with one of the same kind, and wakes it. It keeps its id and its pack.
    pub(crate) fn put(&mut self, id: AgentId, agent: Agent<G>) {
        if let Some((chunk, index)) = self.storage.find_mut(id) {
            chunk.put(index, &agent.with_id(chunk.id(index)).into(), self.settings.clock());
            // The pack's values and size are copied to it again.
            self.packs.shared_mut(id.slot);
        }
    }
}
