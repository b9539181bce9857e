//! A patch: checked sheets as one file, for a server that has no sheet reader.
//!
//! The file is `BTPA`, the version in two bytes, a [`Patch`] as postcard, and the CRC-32 of all that. Numbers are
//! little-endian.

mod changes;
mod fit;
mod layout;

use alloc::vec::Vec;

use bt_rules::model::Model;
use serde::{Deserialize, Serialize};

pub use self::changes::{Change, changes};
pub use self::fit::{Misfit, misfits};
pub use self::layout::{Column, Field, Layout};
use crate::{codec, validate};

const MAGIC: &[u8] = b"BTPA";
const VERSION: u16 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Patch {
    pub model: Model,
    /// For each tree, the hash of its structure that a build from these sheets puts in snapshots.
    pub structures: Vec<u64>,
    pub client: Client,
    /// Of each table that Rust has a type for.
    pub layouts: Vec<Layout>,
    /// The bytes of each, as a build would hold them. They are checked as they are loaded.
    pub tables: Vec<Vec<u8>>,
}

/// The hashes in the hello of a server with these sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Client {
    pub hash: u64,
    pub shape: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Corrupt,
    Version(u16),
}

impl Patch {
    pub fn write(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
        codec::append(self, &mut bytes);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let intact = bytes.split_last_chunk().filter(|&(sealed, sum)| crc32fast::hash(sealed).to_le_bytes() == *sum);
        let Some([low, high, contents @ ..]) = intact.and_then(|(sealed, _)| sealed.strip_prefix(MAGIC)) else {
            return Err(Error::Corrupt);
        };
        match u16::from_le_bytes([*low, *high]) {
            VERSION => codec::decode(contents).filter(Self::is_valid).ok_or(Error::Corrupt),
            version => Err(Error::Version(version)),
        }
    }

    fn is_valid(&self) -> bool {
        validate::is_valid(&self.model)
            && self.structures.len() == self.model.trees.len()
            && self.tables.len() == self.layouts.len()
    }
}
