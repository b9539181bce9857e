//! A patch that has been checked against the server's build.

use core::fmt;

use super::{ReloadError, Sheets};
use crate::Roster;

/// A file from `bt patch`, checked and ready for any number of worlds. It stays in memory until the process ends.
#[derive(Clone, Copy)]
pub struct Patch<G: Roster>(pub(crate) &'static Sheets<G>);

impl<G: Roster> Patch<G> {
    /// Changes nothing yet, so any thread can do it. Bytes that were loaded before give the same patch again.
    pub fn load(bytes: &[u8]) -> Result<Self, ReloadError> {
        Sheets::load(bytes).map(Self)
    }
}

impl<G: Roster> fmt::Debug for Patch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patch").finish_non_exhaustive()
    }
}
