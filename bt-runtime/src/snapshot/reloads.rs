//! What format version 3 adds: what a build from a patch's sheets wouldn't have saved.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::variable::Value;

/// Only with the feature `reload` is there any, or can it be used.
#[derive(Default, Serialize, Deserialize)]
pub struct Reloads {
    /// Whether the agents had a patch.
    pub is_patched: bool,
    /// Patch files with no tables.
    pub(super) rules: Vec<Vec<u8>>,
    pub(super) carriers: Vec<Carrier>,
}

/// An agent that runs something as it started before a reload.
#[derive(Serialize, Deserialize)]
pub(super) struct Carrier {
    /// Its position among the agents.
    pub agent: usize,
    /// The position of those that it plays.
    pub rules: usize,
    /// What those read with `prev`, and the ends of their cooldown groups.
    pub values: Vec<Value>,
    /// The frames and locks that it has kept, serialized as in a recording.
    pub carried: Vec<u8>,
}

impl Reloads {
    pub(super) fn is_empty(&self) -> bool {
        !self.is_patched && self.carriers.is_empty()
    }
}
