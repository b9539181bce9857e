//! Whether a table's bytes from a patch can be read as the generated row type reads them.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;

use bt_live::patch::{Field, Layout};

use crate::table::Blob;

/// What [`check`] finds out on its way.
pub struct Survey {
    /// By position: what each row is known by in another patch. In a table with no key that is the position.
    pub keys: Vec<Vec<u8>>,
    /// Where the position of a row is stored, and of which table.
    pub links: Vec<(usize, usize)>,
}

/// `blobs` are all the tables of the patch, and `table` is the one to check.
pub fn check(blobs: &[Blob], table: usize, layout: &Layout) -> Option<Survey> {
    let (blob, row) = (blobs[table], Field::Tuple(layout.columns.iter().map(|it| it.field.clone()).collect()));
    // A table that has nothing but a key from which the server is kept has rows of no size.
    if blob.row_size != row.size() || blob.len > blob.bytes.len().max(MOST_EMPTY_ROWS) {
        return None;
    }
    let (claimed, texts) = (vec![false; blob.bytes.len()], BTreeSet::new());
    let mut walk = Walk { blobs, bytes: blob.bytes, claimed, texts, links: Vec::new() };
    walk.claim(0, blob.row(0))?;
    walk.items(&row, blob.row(0), blob.len)?;
    let mut keys: Vec<_> = (0..blob.len).map(|position| position.to_le_bytes().to_vec()).collect();
    if let Some(key) = &layout.key {
        let entry = Field::Tuple(vec![key.clone(), Field::Row(table)]);
        walk.items(&entry, blob.index, blob.len)?;
        for at in (blob.index..).step_by(entry.size()).take(blob.len) {
            keys[walk.number(at + key.size())] = walk.key(key, at);
        }
    }
    (BTreeSet::from_iter(&keys).len() == keys.len()).then_some(Survey { keys, links: walk.links })
}

/// As many as a sheet may have cells.
const MOST_EMPTY_ROWS: usize = 4_000_000;

struct Walk<'a> {
    blobs: &'a [Blob<'a>],
    bytes: &'a [u8],
    /// No byte is part of two things. That bounds the work, and lets links be rewritten.
    claimed: Vec<bool>,
    /// Equal texts are stored once.
    texts: BTreeSet<(usize, usize)>,
    links: Vec<(usize, usize)>,
}

impl Walk<'_> {
    fn claim(&mut self, start: usize, len: usize) -> Option<()> {
        let claimed = self.claimed.get_mut(start..)?.get_mut(..len)?;
        (!claimed.contains(&true)).then(|| claimed.fill(true))
    }

    fn items(&mut self, item: &Field, start: usize, count: usize) -> Option<()> {
        let size = item.size();
        self.claim(start, count.checked_mul(size)?)?;
        (0..count).try_for_each(|index| self.value(item, start + index * size))
    }

    /// Its own bytes have been claimed.
    fn value(&mut self, field: &Field, mut at: usize) -> Option<()> {
        match field {
            Field::Number { .. } | Field::Bool => Some(()),
            Field::Char => char::from_u32(self.number(at) as u32).map(drop),
            Field::Enum(members) => members.get(self.number(at)).map(drop),
            &Field::Row(table) => (self.number(at) < self.blobs[table].len).then(|| self.links.push((at, table))),
            Field::Text => {
                let (start, len) = (self.number(at), self.number(at + 4));
                if self.texts.insert((start, len)) {
                    self.claim(start, len)?;
                    str::from_utf8(&self.bytes[start..][..len]).ok()?;
                }
                Some(())
            }
            Field::Optional(_) if self.bytes[at] == 0 => Some(()),
            Field::Optional(value) => self.value(value, at + 1),
            Field::List(item) => self.items(item, self.number(at), self.number(at + 4)),
            Field::Tuple(items) => items.iter().try_for_each(|item| {
                at += item.size();
                self.value(item, at - item.size())
            }),
        }
    }

    /// A key that has been checked, with its texts in place of their addresses.
    fn key(&self, field: &Field, at: usize) -> Vec<u8> {
        match field {
            Field::Text => [&self.bytes[at + 4..][..4], &self.bytes[self.number(at)..][..self.number(at + 4)]].concat(),
            Field::Tuple(parts) => {
                let starts = parts.iter().scan(at, |next, part| Some(core::mem::replace(next, *next + part.size())));
                parts.iter().zip(starts).flat_map(|(part, at)| self.key(part, at)).collect()
            }
            _ => self.bytes[at..][..field.size()].to_vec(),
        }
    }

    fn number(&self, at: usize) -> usize {
        u32::from_le_bytes(core::array::from_fn(|byte| self.bytes[at + byte])) as usize
    }
}
