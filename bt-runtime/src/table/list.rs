//! A view of a list cell.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::Range;

use super::Field;

/// The items of a `List<T>` cell. It is like a `&'static [T]` that gives its items by value.
#[derive(Clone, Copy)]
pub struct List<T> {
    table: &'static [u8],
    start: u32,
    len: u32,
    items: PhantomData<T>,
}

impl<T: Field> List<T> {
    /// The number of items.
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// Whether it has no items.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The item at `index`, counting from 0.
    pub fn get(self, index: usize) -> Option<T> {
        (index < self.len()).then(|| T::read(self.table, self.start as usize + index * T::SIZE))
    }

    /// Whether one of its items equals `item`.
    pub fn contains<U>(self, item: U) -> bool
    where
        T: PartialEq<U>,
    {
        self.iter().any(|it| it == item)
    }

    /// Its items, in order.
    pub fn iter(self) -> Iter<T> {
        Iter { list: self, indices: 0..self.len() }
    }
}

impl<T: Field> Field for List<T> {
    const SIZE: usize = 8;

    #[inline]
    fn read(table: &'static [u8], at: usize) -> Self {
        let (start, len) = Field::read(table, at);
        Self { table, start, len, items: PhantomData }
    }
}

impl<T: Field + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

impl<T: Field + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(*other)
    }
}

impl<T: Field + Eq> Eq for List<T> {}

impl<T: Field + PartialEq, const N: usize> PartialEq<[T; N]> for List<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        self.iter().eq(*other)
    }
}

impl<T: Field> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = Iter<T>;

    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}

/// An iterator over the items of a [`List`].
#[derive(Clone)]
pub struct Iter<T> {
    list: List<T>,
    indices: Range<usize>,
}

impl<T: Field> Iterator for Iter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.list.get(self.indices.next()?)
    }

    fn nth(&mut self, n: usize) -> Option<T> {
        self.list.get(self.indices.nth(n)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: Field> DoubleEndedIterator for Iter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.list.get(self.indices.next_back()?)
    }
}

impl<T: Field> ExactSizeIterator for Iter<T> {}

impl<T: Field> FusedIterator for Iter<T> {}

impl<T: Field + fmt::Debug> fmt::Debug for Iter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
