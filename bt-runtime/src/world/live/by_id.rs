//! A world's interpreted agents, found by their ids.

use alloc::vec::Vec;

use crate::live::Interpreted;
use crate::{AgentId, Roster};

pub struct MembersById<G: Roster> {
    pub members: Vec<Member<G>>,
    /// By the slot of an id. Only those of members mean anything.
    positions: Vec<u32>,
}

pub struct Member<G: Roster> {
    pub agent: Interpreted<G>,
    pub is_recorded: bool,
}

impl<G: Roster> MembersById<G> {
    pub fn new() -> Self {
        Self { members: Vec::new(), positions: Vec::new() }
    }

    pub fn get(&self, id: AgentId) -> Option<&Member<G>> {
        Some(&self.members[self.position(id)?])
    }

    pub fn get_mut(&mut self, id: AgentId) -> Option<&mut Member<G>> {
        self.position(id).map(|position| &mut self.members[position])
    }

    pub fn insert(&mut self, member: Member<G>) {
        self.place(member.agent.header.id, self.members.len());
        self.members.push(member);
    }

    /// Notes where in `members` an agent is.
    #[inline]
    pub fn place(&mut self, id: AgentId, position: usize) {
        let slot = id.slot as usize;
        if slot >= self.positions.len() {
            self.positions.resize((slot + 1).next_power_of_two(), 0);
        }
        self.positions[slot] = position as u32;
    }

    /// `None` if it is no member.
    pub fn remove(&mut self, id: AgentId) -> Option<()> {
        let position = self.position(id)?;
        self.members.swap_remove(position);
        if let Some(moved) = self.members.get(position) {
            self.positions[moved.agent.header.id.slot as usize] = position as u32;
        }
        if self.members.len() < self.members.capacity() / 8 {
            self.members.shrink_to(2 * self.members.len());
        }
        Some(())
    }

    fn position(&self, id: AgentId) -> Option<usize> {
        let position = *self.positions.get(id.slot as usize)? as usize;
        (self.members.get(position)?.agent.header.id == id).then_some(position)
    }
}
