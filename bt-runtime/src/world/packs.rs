//! The variables that the agents of a pack share.

#[cfg(not(feature = "std"))]
use alloc::collections::BTreeMap as Map;
use alloc::vec::Vec;
use core::num::NonZeroU32;
#[cfg(feature = "std")]
use std::collections::HashMap as Map;

use scopeguard::ScopeGuard;

use super::columns::prefetch;
use super::storage::Storage;
use crate::Roster;

/// Names a pack: agents that share the variables whose scope is `group`. The game picks the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PackId(pub u64);

#[derive(Clone, Copy)]
struct Membership {
    /// An index into `packs`, counted from 1.
    pack: NonZeroU32,
    /// The slots of its neighbors in the ring of the pack's members.
    previous: u32,
    next: u32,
}

impl Membership {
    #[inline]
    fn pack(self) -> usize {
        self.pack.get() as usize - 1
    }
}

struct Pack<G: Roster> {
    id: PackId,
    size: u32,
    /// The slot of any member.
    first: u32,
    /// Only its group variables count.
    blackboard: G::Blackboard,
    /// Whether it is in `changed`.
    has_changed: bool,
}

impl<G: Roster> Pack<G> {
    #[inline(always)]
    fn copy_to(&self, blackboard: &mut G::Blackboard) {
        G::copy_group_variables(&self.blackboard, blackboard);
        G::set_pack_size(blackboard, self.size.cast_signed());
    }
}

/// Each member holds a copy of its pack's variables and size, so that conditions on them vectorize like any other.
/// An agent is known here by the slot of its id.
pub struct Packs<G: Roster> {
    packs: Vec<Pack<G>>,
    by_id: Map<PackId, usize>,
    vacant: Vec<usize>,
    /// Ends at the last slot that has been in a pack.
    memberships: Vec<Option<Membership>>,
    /// The packs whose members' copies are out of date.
    changed: Vec<usize>,
}

impl<G: Roster> Packs<G> {
    pub fn new() -> Self {
        let (packs, vacant, memberships, changed) = Default::default();
        Self { packs, by_id: Map::new(), vacant, memberships, changed }
    }

    pub fn id(&self, slot: u32) -> Option<PackId> {
        Some(self.packs[self.find(slot)?].id)
    }

    #[cfg(feature = "reload")]
    pub fn size(&self, slot: u32) -> i32 {
        self.find(slot).map_or(1, |pack| self.packs[pack].size.cast_signed())
    }

    /// The first member founds the pack with its own values. Any other gets the pack's in `blackboard`.
    pub fn join(&mut self, slot: u32, id: PackId, blackboard: &mut G::Blackboard) {
        let index = *self.by_id.entry(id).or_insert_with(|| {
            let pack = Pack { id, size: 0, first: slot, blackboard: *blackboard, has_changed: false };
            let Some(index) = self.vacant.pop() else {
                self.packs.push(pack);
                return self.packs.len() - 1;
            };
            self.packs[index] = Pack { has_changed: self.packs[index].has_changed, ..pack };
            index
        });
        if slot as usize >= self.memberships.len() {
            self.memberships.resize(slot as usize + 1, None);
        }
        let pack = NonZeroU32::MIN.saturating_add(index as u32);
        self.memberships[slot as usize] = Some(Membership { pack, previous: slot, next: slot });
        let first = self.packs[index].first;
        let last = self.membership(first).previous;
        self.link(last, slot);
        self.link(slot, first);
        self.packs[index].size += 1;
        self.packs[index].copy_to(blackboard);
        if G::USES_PACK_SIZE {
            self.mark(index);
        }
    }

    /// The last member takes the pack with it.
    pub fn leave(&mut self, slot: u32) {
        let Some(&Some(membership)) = self.memberships.get(slot as usize) else { return };
        self.link(membership.previous, membership.next);
        self.memberships[slot as usize] = None;
        let pack = &mut self.packs[membership.pack()];
        (pack.size, pack.first) = (pack.size - 1, membership.next);
        if pack.size == 0 {
            self.by_id.remove(&pack.id);
            self.vacant.push(membership.pack());
        }
        if G::USES_PACK_SIZE {
            self.mark(membership.pack());
        }
    }

    /// Asks for an agent's pack. Packs are all over memory, and a loop of this alone lets their cache misses overlap.
    #[inline]
    pub fn prefetch(&self, slot: u32) {
        self.find(slot).inspect(|&pack| prefetch(&self.packs, pack));
    }

    /// The variables of an agent's pack.
    #[inline]
    pub fn shared(&self, slot: u32) -> Option<&G::Blackboard> {
        Some(&self.packs[self.find(slot)?].blackboard)
    }

    #[inline]
    pub fn shared_mut(&mut self, slot: u32) -> Option<&mut G::Blackboard> {
        let index = self.find(slot)?;
        self.mark(index);
        Some(&mut self.packs[index].blackboard)
    }

    /// Brings a member's copy up to date.
    #[inline(always)]
    pub fn read(&self, slot: impl Fn() -> u32, blackboard: &mut G::Blackboard) {
        if G::USES_PACKS
            && !self.changed.is_empty()
            && let Some(index) = self.find(slot())
        {
            self.packs[index].copy_to(blackboard);
        }
    }

    /// Lets the game change an agent's blackboard, and with it the pack's. The internal variables are kept even if
    /// `change` replaces the whole blackboard: sleeping agents count on their timers.
    #[inline(always)]
    pub fn edit<R>(
        &mut self,
        slot: impl Fn() -> u32,
        blackboard: &mut G::Blackboard,
        change: impl FnOnce(&mut G::Blackboard) -> R,
    ) -> R {
        self.read(&slot, blackboard);
        let before = *blackboard;
        // If `change` panics, a member must not be left with other values than its pack.
        let mut guard = scopeguard::guard(blackboard, |blackboard| *blackboard = before);
        let result = change(&mut guard);
        let blackboard = ScopeGuard::into_inner(guard);
        G::copy_internal_variables(&before, blackboard);
        if G::group_variables_differ(&before, blackboard)
            && !self.memberships.is_empty()
            && let Some(shared) = self.shared_mut(slot())
        {
            G::copy_group_variables(blackboard, shared);
        }
        result
    }

    /// Brings every member's copy up to date.
    #[inline]
    pub fn distribute(&mut self, storage: &mut Storage<G>) {
        if G::USES_PACKS && !self.changed.is_empty() {
            self.copy_to_members(storage);
        }
    }

    fn copy_to_members(&mut self, storage: &mut Storage<G>) {
        for first in self.changed.iter().map(|&index| self.packs[index].first) {
            storage.ids.prefetch(first);
            prefetch(&self.memberships, first as usize);
        }
        while let Some(index) = self.changed.pop() {
            self.packs[index].has_changed = false;
            let Pack { size, first: mut slot, .. } = self.packs[index];
            for _ in 0..size {
                let address = storage.ids.address_of_slot(slot);
                storage.chunks[address.chunk()].edit(
                    address.index(),
                    #[inline(always)]
                    |blackboard| self.packs[index].copy_to(blackboard),
                );
                slot = self.membership(slot).next;
            }
        }
    }

    #[inline]
    fn membership(&mut self, slot: u32) -> &mut Membership {
        self.memberships[slot as usize].as_mut().expect("a ring has only members")
    }

    fn link(&mut self, previous: u32, next: u32) {
        self.membership(previous).next = next;
        self.membership(next).previous = previous;
    }

    #[inline]
    fn find(&self, slot: u32) -> Option<usize> {
        Some((*self.memberships.get(slot as usize)?)?.pack())
    }

    #[inline]
    fn mark(&mut self, index: usize) {
        if G::USES_PACKS && !core::mem::replace(&mut self.packs[index].has_changed, true) {
            self.changed.push(index);
        }
    }
}
