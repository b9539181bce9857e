//! Why a patch was refused.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use bt_live::patch::{self, Misfit};

/// Why a patch was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReloadError {
    /// The bytes are cut short or damaged, or are no patch.
    Corrupt,
    /// It has this format version, which only a later release reads.
    Version(u16),
    /// It changes what the server was compiled against.
    NeedsBuild(Vec<NeedsBuild>),
}

/// One change that no patch can make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NeedsBuild {
    /// Such as `Boss.xlsx[Actions]!A4`. For something that is gone, it is where that was.
    pub cell: String,
    /// Such as "the action `Slam` is new".
    pub reason: String,
}

impl From<patch::Error> for ReloadError {
    fn from(error: patch::Error) -> Self {
        match error {
            patch::Error::Corrupt => Self::Corrupt,
            patch::Error::Version(version) => Self::Version(version),
        }
    }
}

pub(super) fn refuse(misfits: Vec<Misfit>) -> Result<(), ReloadError> {
    let changes = misfits.into_iter().map(|Misfit { at, reason }| NeedsBuild { cell: at.to_string(), reason });
    if changes.len() == 0 { Ok(()) } else { Err(ReloadError::NeedsBuild(changes.collect())) }
}

impl fmt::Display for ReloadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Corrupt => f.write_str("the patch is truncated or corrupt, or is no file from `bt patch`"),
            Self::Version(version) => write!(f, "the patch has format version {version}, from a later release"),
            Self::NeedsBuild(changes) => {
                f.write_str("these changes need a new build of the server:")?;
                changes.iter().try_for_each(|change| write!(f, "\n{}: {}", change.cell, change.reason))
            }
        }
    }
}

impl core::error::Error for ReloadError {}
