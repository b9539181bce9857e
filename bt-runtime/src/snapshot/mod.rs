//! Snapshots: agents as bytes, restored in a process whose sheets may have changed.

mod agents;
mod envelope;
mod variables;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use self::agents::Agents;
pub(crate) use self::envelope::{Subject, open, seal};
use crate::{Agent, Roster};

/// What to do with a snapshot from sheets of another structure. One from sheets with other numbers simply loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnChange {
    /// Fail with [`SnapshotError::Changed`].
    Refuse,
    /// Start the changed trees afresh, with no event. Variables keep their values where name and type are the same.
    Restart,
}

/// Why a snapshot was not restored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are cut short or damaged, or are no snapshot.
    Corrupt,
    /// It has this format version, which only a later release reads.
    Version(u16),
    /// It is of a world where one agent was asked for, or the other way round.
    WrongSubject,
    /// The structure of the sheets has changed, as the text says.
    Changed(String),
    /// It has a monster that the sheets no longer have, which not even [`OnChange::Restart`] can load.
    UnknownMonster(String),
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corrupt => f.write_str("the snapshot is truncated or corrupt"),
            Self::Version(version) => write!(f, "the snapshot has format version {version}, from a later release"),
            Self::WrongSubject => {
                f.write_str("a world's snapshot can't be restored as an agent, nor an agent's as a world")
            }
            Self::Changed(reason) => write!(f, "the sheets have changed since the snapshot: {reason}"),
            Self::UnknownMonster(key) => {
                write!(f, "the snapshot has the monster `{key}`, which the sheets no longer have")
            }
        }
    }
}

impl core::error::Error for SnapshotError {}

impl<G: Roster> Agent<G> {
    /// The agent as bytes that any process can [`restore`](Self::restore).
    pub fn snapshot(&self) -> Vec<u8> {
        seal(Subject::Agent, &Agents::save([*self].into_iter()))
    }

    /// The agent of a [`snapshot`](Self::snapshot). It goes on exactly as that one would have, in a world of any age.
    pub fn restore(snapshot: &[u8], on_change: OnChange) -> Result<Self, SnapshotError> {
        let agents: Agents = open(Subject::Agent, snapshot)?;
        agents.restore(on_change)?.next().ok_or(SnapshotError::Corrupt)?
    }
}
