//! From a stable id to where the agent is stored now.

use alloc::vec::Vec;

use super::columns::{CAPACITY, prefetch};
use crate::AgentId;
use crate::id::Issuer;

/// The number of a chunk, and an index there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Address(u32);

impl Address {
    /// Its chunk never exists.
    pub const NOWHERE: Self = Self(u32::MAX);

    pub fn new(chunk: usize, index: usize) -> Self {
        Self((chunk * CAPACITY + index) as u32)
    }

    #[inline]
    pub fn chunk(self) -> usize {
        self.0 as usize / CAPACITY
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize % CAPACITY
    }
}

#[derive(Clone, Copy)]
struct Slot {
    generation: u32,
    address: Address,
}

const VACANT: Slot = Slot { generation: 0, address: Address::NOWHERE };

pub struct Ids {
    slots: Vec<Slot>,
    pub vacancies: Vacancies,
    pub issuer: Issuer,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vacancies {
    /// The ids to give out next, last first.
    free: Vec<AgentId>,
    /// Slots that have run out of generations, and are never used again.
    retired: Vec<u32>,
}

impl Ids {
    pub fn new(issuer: Issuer) -> Self {
        Self { slots: Vec::new(), vacancies: Vacancies::default(), issuer }
    }

    pub fn allocate(&mut self) -> AgentId {
        let id = self.vacancies.free.pop().unwrap_or_else(|| {
            let slot = u32::try_from(self.slots.len()).expect("a world holds at most 2^32 agents");
            self.slots.push(VACANT);
            AgentId { slot, generation: 1, issuer: self.issuer }
        });
        AgentId { issuer: self.issuer, ..id }
    }

    pub fn release(&mut self, id: AgentId) {
        self.slots[id.slot as usize] = VACANT;
        match id.generation.checked_add(1) {
            Some(generation) => self.vacancies.free.push(AgentId { generation, ..id }),
            None => self.vacancies.retired.push(id.slot),
        }
    }

    pub fn place(&mut self, id: AgentId, address: Address) {
        self.slots[id.slot as usize] = Slot { generation: id.generation, address };
    }

    /// For an id that names nobody, it may also give [`Address::NOWHERE`].
    #[inline]
    pub fn address(&self, id: AgentId) -> Option<Address> {
        let slot = self.slots.get(id.slot as usize)?;
        id.matches(slot.generation, self.issuer).then_some(slot.address)
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.slots, slot as usize);
    }

    #[inline]
    pub fn address_of_slot(&self, slot: u32) -> Address {
        self.slots[slot as usize].address
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.vacancies.free.len() - self.vacancies.retired.len()
    }

    /// A table in which the `living` have yet to be placed. `None` unless each slot is accounted for exactly once.
    #[cfg(feature = "serde")]
    pub fn restore(issuer: Issuer, vacancies: Vacancies, living: impl Iterator<Item = AgentId>) -> Option<Self> {
        let ids = living.chain(vacancies.free.iter().copied());
        let mut slots: Vec<u32> = ids.map(|id| id.slot).chain(vacancies.retired.iter().copied()).collect();
        slots.sort_unstable();
        let complete = slots.iter().zip(0..).all(|(&slot, due)| slot == due);
        complete.then(|| Self { slots: alloc::vec![VACANT; slots.len()], vacancies, issuer })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_that_runs_out_of_generations_is_not_used_again() {
        let mut ids = Ids::new(Issuer::UNKNOWN);
        let first = ids.allocate();
        ids.release(AgentId { generation: u32::MAX, ..first });
        assert_eq!(ids.allocate(), AgentId::from_bits(1 << 32 | 1));
        assert_eq!(ids.len(), 1);
    }
}
