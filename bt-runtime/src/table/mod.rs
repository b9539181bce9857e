//! Reads the generated tables in place, from bytes that are compiled into the game.
//!
//! A row of a generated table is a small `Copy` handle with a method for each column. Nothing is parsed, allocated
//! or initialised at run time, and a list cell is a [`List`].

mod field;
mod list;

use core::cmp::Ordering;

#[doc(hidden)]
pub use self::field::{Field, Link};
pub use self::list::{Iter, List};

/// The last byte is the version of the format.
const MAGIC: [u8; 4] = *b"BTT\x01";

/// The bytes of one table, little-endian and unaligned.
///
/// After [`MAGIC`] come three `u32`s: the number of rows, the size of one, and where the index starts. Then come the
/// rows, each a run of [`Field`]s. The index has a key and a row number for each row, sorted by key.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Table {
    bytes: &'static [u8],
    len: usize,
    row_size: usize,
    index: usize,
}

impl Table {
    const FIRST_ROW: usize = 16;

    /// Fails the build if another release of the generator wrote the bytes.
    pub const fn new(bytes: &'static [u8]) -> Self {
        let [magic, len, row_size, index, ..] = bytes.as_chunks::<4>().0 else { panic!("this is not a table") };
        assert!(
            u32::from_le_bytes(*magic) == u32::from_le_bytes(MAGIC),
            "bt-codegen and bt-runtime are of different releases"
        );
        Self {
            bytes,
            len: u32::from_le_bytes(*len) as usize,
            row_size: u32::from_le_bytes(*row_size) as usize,
            index: u32::from_le_bytes(*index) as usize,
        }
    }
}

/// The handle of a row.
#[doc(hidden)]
pub trait Row: Copy {
    fn table() -> &'static Table;
    fn from_number(number: u32) -> Self;
    fn number(self) -> u32;
}

/// The cell that starts `offset` bytes into a row.
#[doc(hidden)]
#[inline]
pub fn cell<R: Row, T: Field>(row: R, offset: usize) -> T {
    let table = R::table();
    T::read(table.bytes, Table::FIRST_ROW + row.number() as usize * table.row_size + offset)
}

#[doc(hidden)]
#[inline]
pub fn at<R: Row>(index: usize) -> Option<R> {
    (index < R::table().len).then(|| R::from_number(index as u32))
}

#[doc(hidden)]
#[inline]
pub fn all<R: Row>() -> impl ExactSizeIterator<Item = R> + DoubleEndedIterator + Clone {
    (0..R::table().len as u32).map(R::from_number)
}

/// The row with a key that is stored as a `K`.
#[doc(hidden)]
pub fn find<R: Row, K: Field + PartialOrd>(key: K) -> Option<R> {
    search(|stored: K| stored.partial_cmp(&key))
}

/// The row with a text key.
#[doc(hidden)]
pub fn find_text<R: Row>(key: &str) -> Option<R> {
    search(|stored: &[u8]| Some(stored.cmp(key.as_bytes())))
}

/// The row whose stored key `compare` finds equal to the one that is sought.
#[doc(hidden)]
pub fn search<R: Row, K: Field>(compare: impl Fn(K) -> Option<Ordering>) -> Option<R> {
    let table = R::table();
    let (mut low, mut high) = (0, table.len);
    while low < high {
        let middle = low.midpoint(high);
        let (key, row) = <(K, R)>::read(table.bytes, table.index + middle * <(K, R)>::SIZE);
        match compare(key)? {
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
            Ordering::Equal => return Some(row),
        }
    }
    None
}
