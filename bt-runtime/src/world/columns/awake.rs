//! The result of the vector pass.

use core::mem::MaybeUninit;

use super::CAPACITY;

/// The agents of a chunk that need the ordinary tick, in ascending order.
pub struct AwakeList {
    /// The first `len` are written. Clearing them all would take as long as the tick of a small world.
    indexes: [MaybeUninit<u16>; CAPACITY + Self::STRIDE + Self::LEAD],
    len: usize,
}

impl AwakeList {
    /// This many indexes are written at a time, wanted or not, so that how many a block has is rarely a branch.
    const STRIDE: usize = 12;
    /// A record takes about as long to come from memory as this many agents take to tick.
    const LEAD: usize = 20;

    #[inline(always)]
    pub fn new() -> Self {
        Self { indexes: [const { MaybeUninit::uninit() }; _], len: 0 }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Lists the first `len` agents.
    pub fn fill(&mut self, len: usize) {
        self.indexes[..len].iter_mut().zip(0..CAPACITY as u16).for_each(|(slot, index)| _ = slot.write(index));
        self.len = len;
    }

    /// Adds `first` plus the position of each set bit.
    #[inline(always)]
    pub fn add(&mut self, first: usize, mut bits: u64) {
        let mut next = self.len;
        let len = next + bits.count_ones() as usize;
        while bits != 0 {
            for slot in &mut self.indexes[next..next + Self::STRIDE] {
                slot.write((first + bits.trailing_zeros() as usize) as u16);
                bits &= bits.wrapping_sub(1);
            }
            next += Self::STRIDE;
        }
        self.len = len;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Each index, with one to prefetch meanwhile. Near the end that one means nothing.
    #[inline]
    pub fn with_upcoming(&mut self) -> impl Iterator<Item = (usize, usize)> {
        let indexes = self.padded();
        indexes.iter().zip(&indexes[Self::LEAD..]).map(|(&now, &later)| (now.into(), later.into()))
    }

    /// What to prefetch at the outset: the first agents, and a few on each page, whose TLB misses then overlap.
    #[inline]
    pub fn first_to_prefetch(&mut self) -> impl Iterator<Item = usize> {
        let (first, rest) = self.padded().split_at(Self::LEAD);
        first.iter().chain(rest.iter().step_by(8)).map(|&index| index.into())
    }

    /// The indexes, and [`LEAD`](Self::LEAD) zeros.
    #[inline]
    fn padded(&mut self) -> &[u16] {
        let padded = &mut self.indexes[..self.len + Self::LEAD];
        padded[self.len..].fill(MaybeUninit::new(0));
        // SAFETY: they are all written now.
        unsafe { &*(&raw const *padded as *const [u16]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::LANES;

    #[test]
    fn bits_become_indexes() {
        let mut awake = AwakeList::new();
        for (first, bits) in [(0, 0x9249_2492_4924_9249), (64, 0), (128, 0b11)] {
            awake.add(first, bits);
        }
        assert!(awake.with_upcoming().map(|(index, _)| index).eq((0..64).step_by(3).chain([128, 129])));
    }

    #[test]
    fn a_whole_chunk_fits() {
        let mut awake = AwakeList::new();
        (0..CAPACITY).step_by(LANES).for_each(|first| awake.add(first, u64::MAX));
        assert!(awake.with_upcoming().map(|(index, _)| index).eq(0..CAPACITY));
    }
}
