//! Agents that stay in a world's storage, but that something else ticks.

use alloc::sync::Arc;

use super::World;
use super::row::Row;
use crate::live::Sheets;
use crate::{AgentId, Roster};

impl<G: Roster> World<G> {
    /// While it is set aside, an agent gets no ordinary tick, and the vector pass may write anything to its variables.
    /// The mark belongs to the slot of the id, so clear it before the agent leaves. One that stays has to be
    /// [`put`](Self::put) back.
    pub(crate) fn set_aside(&mut self, id: AgentId, aside: bool) {
        let (marks, slot) = (&mut self.settings.aside, id.slot as usize);
        if aside && slot >= marks.len() {
            marks.resize(slot + 1, false);
        }
        marks.get_mut(slot).into_iter().for_each(|mark| *mark = aside);
    }

    /// Gives the chunks other sheets, and wakes all agents.
    pub(crate) fn set_sheets(&mut self, sheets: Arc<Sheets<G>>) {
        self.settings.sheets = Some(sheets);
        let stores = self.storage.chunks.iter_mut().filter_map(|chunk| chunk.columns.as_mut());
        stores.for_each(|columns| columns.wakes_all = true);
    }

    /// Replaces an agent with a changed copy of its [`row`](Self::row), and wakes it.
    pub(super) fn put(&mut self, id: AgentId, row: &Row<G>) {
        if let Some((chunk, index)) = self.storage.find_mut(id) {
            chunk.put(index, row, self.settings.clock());
        }
    }
}
