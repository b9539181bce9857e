//! Snapshots: agents as bytes, restored in a process whose sheets may have changed.

mod agents;
mod envelope;
#[cfg(feature = "reload")]
pub(crate) mod patched;
mod reloads;
mod restart;
mod variables;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub(crate) use self::agents::{Additions, Agents, Restored};
pub(crate) use self::envelope::{Opened, Subject, open, seal};
#[cfg(feature = "reload")]
pub(crate) use self::reloads::Reloads;
use crate::interrupt::interrupt;
use crate::{Agent, Events, Roster};

/// What to do with a snapshot from sheets of another structure. One from sheets with other numbers simply loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnChange {
    /// Fail with [`SnapshotError::Changed`].
    Refuse,
    /// Cancel what runs in the changed trees, and start them afresh. Cooldowns, delays and `uses` are kept for the rows
    /// that still exist, and variables keep their values where name and type are the same.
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
        #[cfg_attr(not(feature = "reload"), expect(unused_mut))]
        let (mut agents, mut additions) = Agents::save([*self].into_iter());
        #[cfg(feature = "reload")]
        let reloads = self.save_live(&mut agents, &mut additions);
        #[cfg(not(feature = "reload"))]
        let reloads = Default::default();
        seal(Subject::Agent, &agents, &additions, &reloads)
    }

    /// The agent of a [`snapshot`](Self::snapshot). It goes on exactly as that one would have, in a world of any age.
    ///
    /// The ends of the actions that [`OnChange::Restart`] cut short are its next events.
    pub fn restore(snapshot: &[u8], on_change: OnChange) -> Result<Self, SnapshotError> {
        #[cfg(feature = "reload")]
        return Self::restore_live(None, snapshot, on_change);
        #[cfg(not(feature = "reload"))]
        Self::from_saved(open(Subject::Agent, snapshot)?, on_change)
    }

    pub(crate) fn from_saved(
        Opened { contents: agents, additions, .. }: Opened<Agents, Additions>,
        on_change: OnChange,
    ) -> Result<Self, SnapshotError> {
        let restored = agents.restore(additions, on_change)?.next().ok_or(SnapshotError::Corrupt)?;
        let Restored { mut agent, interrupted, mut ended } = restored?;
        if !interrupted.is_empty() {
            let (stats, brain, out) = (G::stats(agent.monster), &mut agent.brain, &mut Events::new());
            ended.extend(agent.body.alone(out, |body, out| interrupt(body, brain, stats, &interrupted, out)));
        }
        let too_many = || SnapshotError::Changed("the agent played more actions at once than any can now".into());
        agent.keep(ended.into_iter()).then_some(agent).ok_or_else(too_many)
    }
}
