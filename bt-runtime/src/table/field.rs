//! How each type of cell is stored.

use core::fmt;

use super::Row;

/// A value of a fixed size. Text and lists are an offset and a length, and their contents are elsewhere in the table.
pub trait Field: Copy {
    /// In bytes.
    const SIZE: usize;

    /// The value that starts `at` bytes into a table.
    fn read(table: &'static [u8], at: usize) -> Self;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Field for $number {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn read(table: &'static [u8], at: usize) -> Self {
                Self::from_le_bytes(*table[at..].first_chunk().expect("a cell lies inside its table"))
            }
        }
    )*};
}
numbers!(i8 u8 i16 u16 i32 u32 i64 u64 f32 f64);

impl Field for bool {
    const SIZE: usize = 1;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        table[at] != 0
    }
}

impl Field for char {
    const SIZE: usize = 4;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        Self::from_u32(u32::read(table, at)).expect("a table holds valid characters")
    }
}

impl Field for &'static [u8] {
    const SIZE: usize = 8;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        let (start, len) = <(u32, u32)>::read(table, at);
        &table[start as usize..][..len as usize]
    }
}

impl Field for &'static str {
    const SIZE: usize = 8;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        core::str::from_utf8(Field::read(table, at)).expect("a table holds valid text")
    }
}

impl<T: Field> Field for Option<T> {
    const SIZE: usize = 1 + T::SIZE;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        bool::read(table, at).then(|| T::read(table, at + 1))
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    const SIZE: usize = N * T::SIZE;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        core::array::from_fn(|index| T::read(table, at + index * T::SIZE))
    }
}

macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Field, $($rest: Field),+> Field for ($first, $($rest),+) {
            const SIZE: usize = $first::SIZE $(+ $rest::SIZE)+;

            #[inline]
            fn read(table: &'static [u8], mut at: usize) -> Self {
                (next::<$first>(table, &mut at), $(next::<$rest>(table, &mut at)),+)
            }
        }
        tuples!($($rest)+);
    };
}
tuples!(A B C D E F G H I J K L);

#[inline]
fn next<T: Field>(table: &'static [u8], at: &mut usize) -> T {
    *at += T::SIZE;
    T::read(table, *at - T::SIZE)
}

impl<R: Row> Field for R {
    const SIZE: usize = 4;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        Self::from_number(u32::read(table, at))
    }
}

/// A `ref` cell as `Debug` shows it. Showing the row itself would never end where rows refer to each other.
#[derive(Clone, Copy)]
pub struct Link(u32);

impl Field for Link {
    const SIZE: usize = 4;

    fn read(table: &'static [u8], at: usize) -> Self {
        Self(u32::read(table, at))
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at({})", self.0)
    }
}
