//! The file: `BTRC`, the version in two bytes, and then frames, so that it can be appended to and read up to a cut.
//!
//! A frame is its length in four bytes, a world's tick and a list of [`Entry`]s as postcard, and the CRC-32 of the
//! latter two. Numbers are little-endian.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use bt_rules::model::Model;
use serde::{Deserialize, Serialize};

use super::Step;
use super::state::State;
use crate::codec;

pub const MAGIC: &[u8] = b"BTRC";
pub const VERSION: u16 = 1;

#[derive(Serialize, Deserialize)]
pub enum Entry<'a> {
    /// Comes before the first entry that has this number.
    Sheets {
        number: usize,
        model: Box<Cow<'a, Model>>,
    },
    /// With `repeated`, it is only for a reader that hasn't seen the take begin.
    Begin {
        agent: u64,
        sheets: usize,
        monster: usize,
        repeated: bool,
        state: Box<State>,
    },
    Step {
        agent: u64,
        step: Cow<'a, Step>,
    },
}

pub fn is_recording(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub fn header() -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes()].concat()
}

/// The entries of a frame that is still being written.
#[derive(Default)]
pub struct OpenFrame {
    count: usize,
    entries: Vec<u8>,
}

impl OpenFrame {
    pub fn push(&mut self, entry: &Entry) {
        self.count += 1;
        codec::append(entry, &mut self.entries);
    }

    /// Appends the frame to `file`, unless it is empty, and starts the next.
    pub fn close(&mut self, tick: u64, file: &mut Vec<u8>) {
        if self.count == 0 {
            return;
        }
        file.extend([0; 4]);
        let start = file.len();
        codec::append(&(tick, core::mem::take(&mut self.count)), file);
        file.append(&mut self.entries);
        let length = u32::try_from(file.len() - start).expect("a tick's entries take less than 4 GiB");
        file[start - 4..start].copy_from_slice(&length.to_le_bytes());
        file.extend(crc32fast::hash(&file[start..]).to_le_bytes());
    }
}

/// Takes the contents of the next frame off `file`. `None` if it is incomplete or damaged.
pub fn next_frame<'a>(file: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = file.split_first_chunk()?;
    let (contents, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let (sum, rest) = rest.split_first_chunk()?;
    // After a crash, a file can end in zeros, which would pass for empty frames.
    let intact = !contents.is_empty() && crc32fast::hash(contents).to_le_bytes() == *sum;
    intact.then(|| *file = rest).map(|()| contents)
}
