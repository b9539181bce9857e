//! An interpreted agent in a snapshot.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::interpreter::Carried;

use super::convert::RustTrees;
use super::{Home, Interpreted, Sheets};
use crate::body::Body;
use crate::{Named, Roster};

/// What only the interpreter can load of an agent.
pub struct SavedBrain<G: Roster> {
    pub sheets: Arc<Sheets<G>>,
    pub bytes: Vec<u8>,
    pub carried: Carried,
    /// Those that the build's blackboard has no room for, or that the snapshot's variables lack.
    pub values: Vec<(Home, Value)>,
    /// If it plays a lock out: the last value of each variable that only the latest sheets read with `prev`.
    pub previous: Vec<(usize, Value)>,
}

impl<G: Roster> Sheets<G> {
    /// What snapshots know a monster's tree by: a hash of its structure, and the key of each word of its memory.
    pub fn structure(&self, monster: G::Monster) -> (u64, Vec<Option<u64>>) {
        let (program, rust) = (self.program(monster), RustTrees::of::<G>());
        let own = self.structures[self.model.monsters[monster.index()].tree];
        let hash =
            program.rust_trees().fold(own, |hash, tree| rust.find(tree).shape.fold_unseen(hash, false, G::STRUCTURES));
        (hash, program.word_keys().collect())
    }
}

impl<G: Roster> Interpreted<G> {
    /// Those of a brain that is compiled from its sheets.
    pub fn brain_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.brain.save(self.program(), true, &mut bytes);
        bytes
    }

    /// What those bytes have no room for.
    pub fn carried(&self) -> Carried {
        self.brain.carried(self.program(), self.header.now)
    }

    /// The values of the extras of `latest`.
    pub fn extras_under(&self, latest: &Sheets<G>, blackboard: &G::Blackboard) -> Box<[Value]> {
        latest.since(&self.sheets).extras::<G>(
            &latest.fields,
            &self.extras,
            self.settled.as_deref().unwrap_or(blackboard),
        )
    }

    /// Gives one that plays a lock out the last values of some variables.
    pub(super) fn resettle(&mut self, previous: impl IntoIterator<Item = (usize, Value)>, blackboard: &G::Blackboard) {
        for (variable, value) in previous {
            G::set(self.settled.get_or_insert_with(|| Box::new(*blackboard)), variable, value);
        }
    }

    /// The values of all that its sheets [need](super::fields::Fields::needed) besides their variables.
    pub fn needed_values(&mut self, mut blackboard: G::Blackboard) -> Vec<Value> {
        self.with_turn(&mut blackboard, 1, |_, turn| {
            turn.variables.fields.needed.iter().map(|&home| turn.variables.read(home)).collect()
        })
    }

    /// `None` unless `saved` is a state of the monster.
    pub fn from_saved(saved: SavedBrain<G>, monster: G::Monster, body: &mut Body<G>) -> Option<Self> {
        let mut this = Self::load(&saved.sheets, monster, body, &saved.bytes)?.carrying(&saved.carried)?;
        this.with_turn(&mut body.blackboard, 1, |_, turn| {
            saved.values.into_iter().try_for_each(|(home, value)| turn.variables.write(home, value))
        })?;
        this.resettle(saved.previous, &body.blackboard);
        Some(this)
    }

    /// `None` if `carried` doesn't fit what runs.
    pub(super) fn carrying(mut self, carried: &Carried) -> Option<Self> {
        self.brain.load_carried(self.sheets.program(self.monster), carried).map(|()| self)
    }
}
