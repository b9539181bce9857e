//! A tree's conditions as bits, which the vector path compares with those that an agent expects.

/// A word has each condition twice: whether it is watched in the high half, and its value in the low half.
pub const BITS_PER_WORD: usize = 16;
pub const WORDS: usize = 8;

/// How the vector path learns the value of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    /// It never changes.
    Constant,
    /// It is a function of the blackboard, reported in this bit. No other condition of the same tree has it.
    Bit(usize),
    /// It is partly random or written in Rust, but can hold only while its guard does, which is reported in this bit.
    GuardBit(usize),
    /// Nothing is known, so an agent that would look at it is ticked.
    None,
}

/// Which conditions hold.
#[derive(Clone, Copy, Default)]
pub struct ConditionBits(pub(crate) [u32; WORDS]);

impl ConditionBits {
    #[inline]
    pub fn add(&mut self, bit: usize, holds: bool) {
        self.0[bit / BITS_PER_WORD] |= u32::from(holds) << (bit % BITS_PER_WORD);
    }

    pub(crate) const fn words_for(bits: usize) -> usize {
        bits.div_ceil(BITS_PER_WORD)
    }
}

/// The watched conditions of one word of [`ConditionBits`] that have changed.
#[inline(always)]
pub(crate) fn changed_bits(conditions: u32, expected: u32) -> u32 {
    (conditions ^ expected) & expected >> BITS_PER_WORD
}
