//! The branch-free pass that finds the agents for which something can change, and keeps the others up to date.

use super::chunk::{Alarm, CAPACITY};
use super::instructions::top_bits;
use crate::context::Header;
use crate::roster::{Columns, LANES, VectorPath};
use crate::watch::{ConditionBits, EffectPicker, changed_bits};
use crate::{Context, Events, Roster};

/// What is the same for every block of a chunk.
pub struct Sieve<'a, G: Roster, L> {
    pub stats: &'a G::Stats,
    pub leaves: &'a L,
    pub now: u32,
    pub picker: EffectPicker,
    /// Stays empty. A context needs one.
    pub out: &'a mut Events<G>,
}

impl<G: Roster, L> Sieve<'_, G, L> {
    /// Gives a bit for each agent that needs the ordinary tick, and applies the `on_tick` effects of the others.
    ///
    /// There is one small loop for each job: the compiler doesn't vectorize them fused.
    #[inline(always)]
    pub fn sift<T: VectorPath<G, L>>(
        &mut self,
        columns: &mut G::Columns,
        alarms: &[Alarm; LANES],
        expected: &[[u32; LANES]],
    ) -> u64 {
        // The effect of a sleeper, and all ones for the others.
        let mut effects = [0; LANES];
        for lane in 0..LANES {
            let mut conditions = ConditionBits::default();
            T::evaluate(&self.context(columns, lane), &mut conditions);
            let mut changed = 0;
            for (word, expected) in expected.iter().enumerate() {
                changed |= changed_bits(conditions.0[word], expected[lane]);
            }
            let sleeps = (changed == 0) & !alarms[lane].rings(self.now);
            effects[lane] = alarms[lane].effect() | u32::from(!sleeps).wrapping_neg();
        }
        let picker = self.picker;
        for (lane, &effect) in effects.iter().enumerate() {
            let mut cx = self.context(columns, lane);
            T::apply_effects(picker.only(effect), &mut cx);
            columns.store(lane, &cx.blackboard);
        }
        top_bits(&effects)
    }

    #[inline(always)]
    fn context(&mut self, columns: &G::Columns, lane: usize) -> Context<'_, G, L> {
        Context::new(columns.load(lane), self.stats, self.leaves, Header::default(), self.out)
    }
}

/// The agents of a chunk that need the ordinary tick, in ascending order.
pub struct AwakeList {
    indexes: [u16; CAPACITY + Self::STRIDE + Self::LEAD],
    len: usize,
}

impl AwakeList {
    /// This many indexes are written at a time, wanted or not, so that how many a block has is rarely a branch.
    const STRIDE: usize = 12;
    /// A record takes about as long to come from memory as this many agents take to tick.
    const LEAD: usize = 20;

    #[inline(always)]
    pub fn new() -> Self {
        Self { indexes: [0; _], len: 0 }
    }

    /// Adds `first` plus the position of each set bit.
    #[inline(always)]
    pub fn add(&mut self, first: usize, mut bits: u64) {
        let mut next = self.len;
        self.len += bits.count_ones() as usize;
        while bits != 0 {
            for slot in &mut self.indexes[next..next + Self::STRIDE] {
                *slot = (first + bits.trailing_zeros() as usize) as u16;
                bits &= bits.wrapping_sub(1);
            }
            next += Self::STRIDE;
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Each index, with one to prefetch meanwhile. Near the end that one means nothing.
    #[inline]
    pub fn with_upcoming(&self) -> impl Iterator<Item = (usize, usize)> {
        self.indexes[..self.len]
            .iter()
            .zip(&self.indexes[Self::LEAD..])
            .map(|(&now, &later)| (now.into(), later.into()))
    }

    /// What to prefetch at the outset: the first agents, and a few on each page, whose TLB misses then overlap.
    #[inline]
    pub fn scouts(&self) -> impl Iterator<Item = usize> {
        let (first, rest) = self.indexes[..self.len].split_at(self.len.min(Self::LEAD));
        first.iter().chain(rest.iter().step_by(8)).map(|&index| index.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
