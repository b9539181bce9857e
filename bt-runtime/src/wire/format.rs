//! The bytes that frame a message. `docs/client.md` has the layout, and `WireReader.cs` reads it too.

use super::error::Error;
use crate::Roster;

/// The first byte of every message.
pub const fn version<G: Roster>() -> u8 {
    if G::CLIENT_SHAPE.is_some() { 2 } else { 1 }
}

/// The second byte of every message.
pub mod message {
    pub const HELLO: u8 = 0;
    pub const TICK: u8 = 1;
}

/// The first byte of every record.
pub mod tag {
    pub const END: u8 = 0;
    pub const ENTER: u8 = 1;
    pub const RESUME: u8 = 2;
    pub const START: u8 = 3;
    pub const MARK: u8 = 4;
    pub const DONE: u8 = 5;
    pub const FAIL: u8 = 6;
    pub const CANCEL: u8 = 7;
    pub const DESPAWN: u8 = 8;
    /// This and the later ones are new in version 2.
    pub const SPEED: u8 = 9;
    pub const SYNC: u8 = 10;
    pub const NUMBERS: u8 = 11;
    /// Added to a tag whose agent is not that of the record before.
    pub const AGENT_FOLLOWS: u8 = 0x80;
}

/// What follows the header of a message of this kind.
pub fn body<G: Roster>(bytes: &[u8], expected: u8) -> Result<&[u8], Error> {
    match bytes {
        [theirs, ..] if *theirs != version::<G>() => Err(Error::Version(*theirs)),
        [_, kind, body @ ..] if *kind == expected => Ok(body),
        _ => Err(Error::Malformed),
    }
}
