//! Why a message was refused.

use core::fmt;

/// Why a message was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are cut short, or are not the message that was expected.
    Malformed,
    /// The other side speaks this version of the format, which is not ours.
    Version(u8),
    /// The other side has other tables, with this hash. Under `version = 2` they differ in shape, and it is the shape's.
    StaleTables(u64),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("the message is malformed"),
            Self::Version(theirs) => write!(f, "the message has version {theirs} of the wire format, not this game's"),
            Self::StaleTables(theirs) => write!(f, "the other side was built from other sheets ({theirs:016x})"),
        }
    }
}

impl core::error::Error for Error {}
