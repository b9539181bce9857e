//! A patch that has been checked against the server's build.

use alloc::sync::Arc;
use core::fmt;

use super::{Registry, ReloadError, Sheets};
use crate::Roster;

/// A file from `bt patch`, checked and ready for any number of worlds. Clones share it, and it is freed once neither
/// they nor any world has it.
#[derive(Clone)]
pub struct Patch<G: Roster>(pub(crate) Arc<Sheets<G>>);

impl<G: Roster> Patch<G> {
    /// Changes nothing yet, so any thread can do it. The bytes of a patch that is still in use give that one again.
    pub fn load(bytes: &[u8]) -> Result<Self, ReloadError> {
        Registry::get().load(bytes).map(Self)
    }

    /// Makes its stats and tables those that the game reads.
    pub(crate) fn publish(&self) {
        Registry::get().publish(&self.0);
    }
}

impl<G: Roster> fmt::Debug for Patch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patch").finish_non_exhaustive()
    }
}
