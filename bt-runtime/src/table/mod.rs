//! Reads the generated tables in place, from bytes that are compiled into the game.
//!
//! A row of a generated table is a small `Copy` handle with a method for each column. Nothing is parsed, allocated
//! or initialised at run time, and a list cell is a [`List`].

mod field;
mod latest;
mod list;

use core::cmp::Ordering;

#[doc(hidden)]
pub use self::field::{Field, Link};
#[doc(hidden)]
pub use self::latest::Latest;
pub use self::list::{Iter, List};

/// The last byte is the version of the format.
const MAGIC: [u8; 4] = *b"BTT\x01";

/// A generated table: the one that was compiled in, or what a patch has put in its place.
#[doc(hidden)]
pub struct Table {
    pub(crate) built: Blob<'static>,
    pub(crate) patched: Latest<Patched>,
}

/// The bytes of one table, little-endian and unaligned.
///
/// After [`MAGIC`] come three `u32`s: the number of rows, the size of one, and where the index starts. Then come the
/// rows, each a run of [`Field`]s. The index has a key and a row number for each row, sorted by key.
#[derive(Clone, Copy)]
pub(crate) struct Blob<'a> {
    pub bytes: &'a [u8],
    pub len: usize,
    pub row_size: usize,
    pub index: usize,
}

/// A row keeps its number from one patch to the next, so a handle that the game holds stays with its key.
pub(crate) struct Patched {
    /// Its `ref` cells and its index have the numbers of handles.
    pub blob: Blob<'static>,
    /// The number of the row at each position.
    pub order: &'static [u32],
    /// By number: the bytes that a row is in, and where. One that is gone stays in those of its last patch.
    pub rows: &'static [(&'static [u8], usize)],
}

impl Table {
    /// Fails the build if another release of the generator wrote the bytes.
    pub const fn new(bytes: &'static [u8]) -> Self {
        let built = Blob::new(bytes).expect("bt-codegen and bt-runtime are of different releases");
        Self { built, patched: Latest::new() }
    }

    #[inline]
    pub(crate) fn blob(&self) -> Blob<'static> {
        self.patched.get().map_or(self.built, |patched| patched.blob)
    }
}

impl<'a> Blob<'a> {
    pub const fn new(bytes: &'a [u8]) -> Option<Self> {
        let [MAGIC, len, row_size, index, ..] = *bytes.as_chunks::<4>().0 else { return None };
        Some(Self {
            bytes,
            len: u32::from_le_bytes(len) as usize,
            row_size: u32::from_le_bytes(row_size) as usize,
            index: u32::from_le_bytes(index) as usize,
        })
    }

    /// Where the row at `position` starts.
    #[inline]
    pub fn row(self, position: usize) -> usize {
        16 + position * self.row_size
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
    let (Table { built, patched }, number) = (R::table(), row.number() as usize);
    let (bytes, start) = patched.get().map_or((built.bytes, built.row(number)), |patched| patched.rows[number]);
    T::read(bytes, start + offset)
}

#[doc(hidden)]
#[inline]
pub fn at<R: Row>(index: usize) -> Option<R> {
    match R::table().patched.get() {
        Some(patched) => patched.order.get(index).copied().map(R::from_number),
        None => (index < R::table().built.len).then(|| R::from_number(index as u32)),
    }
}

#[doc(hidden)]
#[inline]
pub fn all<R: Row>() -> impl ExactSizeIterator<Item = R> + DoubleEndedIterator + Clone {
    let order = R::table().patched.get().map(|patched| patched.order);
    let positions = 0..order.map_or(R::table().built.len, <[_]>::len);
    positions.map(move |position| R::from_number(order.map_or(position as u32, |order| order[position])))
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
    let table = R::table().blob();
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
