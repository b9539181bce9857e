//! What every snapshot is wrapped in: `BTSN`, the version in two bytes, the subject in one, the contents as postcard,
//! and the CRC-32 of all that. Numbers are little-endian.
//!
//! The contents of version 2 are those of version 1, followed by its additions. Version 3 follows them with
//! [`Reloads`], and is written only if there are any.

use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::SnapshotError;
use super::reloads::Reloads;

const MAGIC: &[u8] = b"BTSN";
const VERSION: u16 = 3;

#[derive(Clone, Copy)]
pub enum Subject {
    World = 0,
    Agent = 1,
}

pub struct Opened<T, A> {
    pub contents: T,
    pub additions: Option<A>,
    #[cfg_attr(not(feature = "reload"), expect(dead_code))]
    pub reloads: Reloads,
}

pub fn seal(subject: Subject, contents: &impl Serialize, additions: &impl Serialize, reloads: &Reloads) -> Vec<u8> {
    let version = if reloads.is_empty() { 2 } else { VERSION };
    let header = [MAGIC, &version.to_le_bytes(), &[subject as u8]].concat();
    let mut bytes = postcard::to_extend(&(contents, additions), header).expect("plain structs serialize");
    if !reloads.is_empty() {
        bytes = postcard::to_extend(reloads, bytes).expect("plain structs serialize");
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn open<T: DeserializeOwned, A: DeserializeOwned>(
    subject: Subject,
    bytes: &[u8],
) -> Result<Opened<T, A>, SnapshotError> {
    let intact = bytes.split_last_chunk().filter(|&(sealed, sum)| crc32fast::hash(sealed).to_le_bytes() == *sum);
    let Some([low, high, found, contents @ ..]) = intact.and_then(|(sealed, _)| sealed.strip_prefix(MAGIC)) else {
        return Err(SnapshotError::Corrupt);
    };
    let version = u16::from_le_bytes([*low, *high]);
    if !(1..=VERSION).contains(&version) {
        return Err(SnapshotError::Version(version));
    }
    if *found != subject as u8 {
        return Err(SnapshotError::WrongSubject);
    }
    let (contents, additions, reloads) = match version {
        1 => (whole(contents)?, None, Reloads::default()),
        2 => whole(contents).map(|(first, added)| (first, Some(added), Reloads::default()))?,
        _ => whole(contents).map(|(first, added, reloads)| (first, Some(added), reloads))?,
    };
    Ok(Opened { contents, additions, reloads })
}

fn whole<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SnapshotError> {
    match postcard::take_from_bytes(bytes) {
        Ok((contents, [])) => Ok(contents),
        _ => Err(SnapshotError::Corrupt),
    }
}
