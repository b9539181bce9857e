//! What a reload changed.

use alloc::vec::Vec;
use core::fmt;

use crate::{Named, Roster};

/// What a reload changed in one world. It displays as a line for a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<G: Roster> {
    /// Those whose stats or rules differ from what the world had.
    pub monsters: Vec<G::Monster>,
    /// Those whose rules now differ from the build's, so that they are interpreted.
    pub interpreted: Vec<G::Monster>,
    /// The tables with other rows.
    pub tables: Vec<&'static str>,
    /// Whether the client's data differs too. See [`World::client_hash`](crate::World::client_hash).
    pub client_changed: bool,
}

impl<G: Roster> fmt::Display for Report<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: &[&str]| if names.is_empty() { "none".into() } else { names.join(", ") };
        let monsters = |monsters: &[G::Monster]| list(&Vec::from_iter(monsters.iter().map(|it| it.name())));
        write!(f, "changed monsters: {}; changed tables: {}; ", monsters(&self.monsters), list(&self.tables))?;
        let client = if self.client_changed { "changed" } else { "the same" };
        write!(f, "interpreted: {}; client data: {client}", monsters(&self.interpreted))
    }
}
