//! Reading and writing the variables of a world's agents.

use super::{Pool, World};
use crate::{AgentId, Readable, Roster, Writable};

impl<G: Roster> World<G> {
    /// One variable of an agent: `world.get(id, variables::hp)`. It costs the same however many the game has.
    #[inline]
    pub fn get<V: Readable<G>>(&self, id: AgentId, _variable: V) -> Option<V::Value> {
        let (chunk, index) = self.storage.find(id)?;
        let shared = if V::IS_SHARED { self.packs.shared(id.slot) } else { None };
        Some(shared.map_or_else(|| chunk.get::<V>(index), V::field))
    }

    /// Writes one variable of an agent: `world.set(id, variables::hp, 40)`. It costs the same however many the game
    /// has. A group variable changes for its whole pack. False if there is no such agent.
    #[inline]
    pub fn set<V: Writable<G>>(&mut self, id: AgentId, _variable: V, value: V::Value) -> bool {
        let Some((chunk, index)) = self.storage.find_mut(id) else { return false };
        match if V::IS_SHARED { self.packs.shared_mut(id.slot) } else { None } {
            Some(shared) => *V::field_mut(shared) = value,
            None => chunk.set::<V>(index, value),
        }
        true
    }

    /// A copy of an agent's variables.
    #[inline]
    pub fn blackboard(&self, id: AgentId) -> Option<G::Blackboard> {
        let (chunk, index) = self.storage.find(id)?;
        let mut blackboard = chunk.blackboard(index);
        self.packs.read(|| id.slot, &mut blackboard);
        Some(blackboard)
    }

    /// Changes an agent's variables. A group variable changes for its whole pack.
    ///
    /// If `change` passes the blackboard to a function that isn't inlined, every variable is copied out and back.
    /// [`set`](Self::set) never does that.
    #[inline]
    pub fn update<R>(&mut self, id: AgentId, change: impl FnOnce(&mut G::Blackboard) -> R) -> Option<R> {
        let ((chunk, index), packs) = (self.storage.find_mut(id)?, &mut self.packs);
        Some(chunk.edit(
            index,
            #[inline(always)]
            |blackboard| packs.edit(|| id.slot, blackboard, change),
        ))
    }

    /// All the agents of one kind.
    pub fn pool(&mut self, monster: G::Monster) -> Pool<'_, G> {
        Pool { span: self.storage.span(monster), storage: &mut self.storage, packs: &mut self.packs }
    }

    /// Carries out the writes to group variables that ticks have put off.
    #[inline]
    pub(super) fn apply_writes(&mut self) {
        if G::USES_PACKS {
            self.out.writes.iter().for_each(|(id, _)| self.packs.prefetch(id.slot));
            for (id, write) in self.out.writes.drain(..) {
                if let Some(shared) = self.packs.shared_mut(id.slot) {
                    G::apply(shared, write);
                } else if let Some((chunk, index)) = self.storage.find_mut(id) {
                    chunk.edit(index, |blackboard| G::apply(blackboard, write));
                }
            }
        }
    }
}
