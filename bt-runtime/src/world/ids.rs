//! From a stable id to where the agent is stored now.

use alloc::vec::Vec;

use crate::AgentId;

#[derive(Clone, Copy)]
pub struct Address {
    pub pool: usize,
    pub index: usize,
}

/// A slot has no generation of its own. The agent at its address has the whole id, which the world compares.
#[derive(Clone, Copy)]
enum Slot {
    Vacant,
    Taken { pool: u16, index: u32 },
}

#[derive(Default)]
pub struct Ids {
    slots: Vec<Slot>,
    pub vacancies: Vacancies,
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
    pub fn allocate(&mut self) -> AgentId {
        self.vacancies.free.pop().unwrap_or_else(|| {
            let slot = u32::try_from(self.slots.len()).expect("a world holds at most 2^32 agents");
            self.slots.push(Slot::Vacant);
            AgentId { slot, generation: 1 }
        })
    }

    pub fn release(&mut self, id: AgentId) {
        self.slots[id.slot as usize] = Slot::Vacant;
        match id.generation.checked_add(1) {
            Some(generation) => self.vacancies.free.push(AgentId { generation, ..id }),
            None => self.vacancies.retired.push(id.slot),
        }
    }

    pub fn place(&mut self, id: AgentId, address: Address) {
        self.slots[id.slot as usize] = Slot::Taken { pool: address.pool as u16, index: address.index as u32 };
    }

    /// Where the agent that has the slot of `id` is, whatever its generation.
    #[inline]
    pub fn address(&self, id: AgentId) -> Option<Address> {
        match *self.slots.get(id.slot as usize)? {
            Slot::Vacant => None,
            Slot::Taken { pool, index } => Some(Address { pool: pool.into(), index: index as usize }),
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.vacancies.free.len() - self.vacancies.retired.len()
    }

    /// A table in which the `living` have yet to be placed. `None` unless each slot is accounted for exactly once.
    #[cfg(feature = "serde")]
    pub fn restore(vacancies: Vacancies, living: impl Iterator<Item = AgentId>) -> Option<Self> {
        let ids = living.chain(vacancies.free.iter().copied());
        let mut slots: Vec<u32> = ids.map(|id| id.slot).chain(vacancies.retired.iter().copied()).collect();
        slots.sort_unstable();
        let complete = slots.iter().zip(0..).all(|(&slot, due)| slot == due);
        complete.then(|| Self { slots: alloc::vec![Slot::Vacant; slots.len()], vacancies })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_that_runs_out_of_generations_is_not_used_again() {
        let mut ids = Ids::default();
        let first = ids.allocate();
        ids.release(AgentId { generation: u32::MAX, ..first });
        assert_eq!(ids.allocate(), AgentId { slot: 1, generation: 1 });
        assert_eq!(ids.len(), 1);
    }
}
