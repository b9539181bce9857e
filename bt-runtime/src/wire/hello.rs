//! The handshake.

use alloc::vec::Vec;

use super::error::Error;
use super::format::{body, message, version};
use crate::Roster;

/// How the other side's numbers compare with ours, where the tables have the same shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// Both have the same data.
    Same,
    /// The other side's data has this hash. It can follow the fight, but may show old stats until it fetches ours.
    Different(u64),
}

/// The first message of each side: the format's version and the hashes of the client's tables.
///
/// Send it before checking the other side's, so that a stale client learns why it is turned away.
pub fn hello<G: Roster>() -> Vec<u8> {
    hello_with::<G>(G::CLIENT_HASH)
}

/// [`hello`] for a server that has loaded a patch. `numbers` takes the place of [`Roster::CLIENT_HASH`].
pub fn hello_with<G: Roster>(numbers: u64) -> Vec<u8> {
    let hashes = G::CLIENT_SHAPE.into_iter().chain([numbers]).flat_map(u64::to_le_bytes);
    [version::<G>(), message::HELLO].into_iter().chain(hashes).collect()
}

/// Checks that the other side's [`hello`] has our version and our tables.
///
/// Under `version = 2` only their shape must be ours. [`check_hello_with`] tells whether the numbers are too.
pub fn check_hello<G: Roster>(bytes: &[u8]) -> Result<(), Error> {
    check_hello_with::<G>(bytes, G::CLIENT_HASH).map(drop)
}

/// [`check_hello`], which also compares the other side's numbers with these: [`Roster::CLIENT_HASH`], or a patch's.
///
/// Version 1 has one hash for shape and numbers, so there any difference is an error.
pub fn check_hello_with<G: Roster>(bytes: &[u8], numbers: u64) -> Result<Numbers, Error> {
    let (ours, shape, theirs) = match (G::CLIENT_SHAPE, body::<G>(bytes, message::HELLO)?.as_chunks()) {
        (None, (&[hash], [])) => (numbers, hash, hash),
        (Some(ours), (&[shape, theirs], [])) => (ours, shape, theirs),
        _ => return Err(Error::Malformed),
    };
    match [shape, theirs].map(u64::from_le_bytes) {
        [shape, _] if shape != ours => Err(Error::StaleTables(shape)),
        [_, theirs] if theirs != numbers => Ok(Numbers::Different(theirs)),
        _ => Ok(Numbers::Same),
    }
}
