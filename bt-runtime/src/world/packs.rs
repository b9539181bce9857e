//! The variables that the agents of a pack share.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use crate::Roster;

/// Names a pack: agents that share the variables whose scope is `group`. The game picks the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PackId(pub u64);

/// Where an agent's pack is stored, counted from 1.
#[derive(Clone, Copy)]
pub struct Membership(NonZeroU32);

impl Membership {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

struct Pack<G: Roster> {
    id: PackId,
    members: usize,
    /// Only its group variables count.
    blackboard: G::Blackboard,
}

/// Each member's columns hold a copy of its pack's variables, so that conditions on them vectorize like any other.
pub struct Packs<G: Roster> {
    packs: Vec<Pack<G>>,
    by_id: BTreeMap<PackId, Membership>,
    vacant: Vec<Membership>,
    /// Whether any of those copies may be out of date.
    pub changed: bool,
}

impl<G: Roster> Packs<G> {
    pub fn new() -> Self {
        Self { packs: Vec::new(), by_id: BTreeMap::new(), vacant: Vec::new(), changed: false }
    }

    /// The first member founds the pack with its own values.
    pub fn join(&mut self, id: PackId, blackboard: &G::Blackboard) -> Membership {
        let membership = *self.by_id.entry(id).or_insert_with(|| {
            let pack = Pack { id, members: 0, blackboard: *blackboard };
            if let Some(membership) = self.vacant.pop() {
                self.packs[membership.index()] = pack;
                return membership;
            }
            self.packs.push(pack);
            Membership(NonZeroU32::MIN.saturating_add(self.packs.len() as u32 - 1))
        });
        self.packs[membership.index()].members += 1;
        self.changed = true;
        membership
    }

    /// The last member takes the pack with it.
    pub fn leave(&mut self, membership: Membership) {
        let pack = &mut self.packs[membership.index()];
        pack.members -= 1;
        if pack.members == 0 {
            self.by_id.remove(&pack.id);
            self.vacant.push(membership);
        }
    }

    pub fn id(&self, membership: Membership) -> PackId {
        self.packs[membership.index()].id
    }

    /// Brings a member's copy up to date.
    #[inline]
    pub fn read(&self, membership: Option<Membership>, blackboard: &mut G::Blackboard) {
        if let Some(membership) = membership {
            G::copy_group_variables(&self.packs[membership.index()].blackboard, blackboard);
        }
    }

    /// Makes a member's copy the pack's.
    #[inline]
    pub fn write(&mut self, membership: Option<Membership>, blackboard: &G::Blackboard) {
        if let Some(membership) = membership {
            G::copy_group_variables(blackboard, &mut self.packs[membership.index()].blackboard);
            self.changed = true;
        }
    }
}
