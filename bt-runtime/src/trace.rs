//! The trace of a compiled tree.

#![allow(missing_docs)]

pub use bt_rules::trace::{Finding, Obstacle};

use crate::Game;

#[derive(Clone, Copy, Debug)]
pub struct Note<G: Game> {
    pub node: u32,
    pub finding: Finding,
    /// The variables at that moment.
    pub blackboard: G::Blackboard,
    /// How many events the buffer held at that moment.
    pub events: usize,
}
