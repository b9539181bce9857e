//! What is the same for every agent that moves from one version of the sheets to another.

use alloc::boxed::Box;
use alloc::vec::Vec;
use std::sync::OnceLock;

use bt_live::patch::Change;
use bt_rules::Value;
use bt_rules::interpreter::{Migration, Program};

use super::fields::{Fields, Home};
use crate::Roster;

/// It refers to neither version, so that it keeps neither in memory.
pub struct Transition {
    /// For each monster.
    pub changes: Vec<Change>,
    migrations: Vec<OnceLock<Migration>>,
    /// For each new extra, the old one with its name.
    extras: Vec<Option<usize>>,
    /// The blackboard's cooldown groups that only the new sheets use.
    new_groups: Vec<usize>,
}

impl Transition {
    pub(super) fn new(changes: Vec<Change>, old: &Fields, new: &Fields) -> Self {
        let extras = new.extras.iter().map(|extra| old.extras.iter().position(|it| it.name == extra.name));
        let groups = new.compiled_groups().map(|(_, number)| number);
        Self {
            migrations: changes.iter().map(|_| OnceLock::new()).collect(),
            changes,
            extras: extras.collect(),
            new_groups: groups.filter(|&number| !old.cooldown_groups.contains(&Home::Blackboard(number))).collect(),
        }
    }

    /// Between one monster's two programs.
    #[inline]
    pub fn migration(&self, [old, new]: [&Program; 2]) -> &Migration {
        self.migrations[new.monster].get_or_init(|| Migration::new(old, new))
    }

    #[inline]
    pub(super) fn extras<G: Roster>(&self, new: &Fields, old: &[Value], blackboard: &G::Blackboard) -> Box<[Value]> {
        let sources = self.extras.iter().zip(&new.extras);
        sources.map(|(source, extra)| source.map_or_else(|| extra.fresh::<G>(blackboard), |it| old[it])).collect()
    }

    /// Whether [`restart_groups`](Self::restart_groups) does anything.
    pub fn has_new_groups(&self) -> bool {
        !self.new_groups.is_empty()
    }

    #[inline]
    pub fn restart_groups<G: Roster>(&self, blackboard: &mut G::Blackboard) {
        self.new_groups.iter().for_each(|&number| _ = G::set(blackboard, number, Value::Int(0)));
    }
}
