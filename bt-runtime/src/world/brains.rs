//! An array of brains whose tree is known only at run time.
//!
//! A `Vec<Brain<T>>` for each tree would do, but then each of a game's hundreds of trees would compile its own copy of
//! everything that stores, moves and removes agents.

use alloc::vec::Vec;
use core::any::TypeId;
use core::mem::MaybeUninit;
use core::slice;

use crate::brain::Brain;
use crate::roster::{Inspector, Planted};
use crate::watch::Facts;

/// What storage needs to know of a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind {
    tree: TypeId,
    size: usize,
    /// How many words of [`Facts`] it uses.
    pub fact_words: usize,
}

impl Kind {
    fn of<T: Planted>() -> Self {
        const { assert!(align_of::<Brain<T>>() <= align_of::<u64>(), "a node's state is aligned to more than a u64") };
        Self { tree: TypeId::of::<T>(), size: size_of::<Brain<T>>(), fact_words: Facts::words_for(T::SLOTS) }
    }
}

/// Finds the [`Kind`] of a brain.
pub struct Identify;

impl Inspector for Identify {
    type Output = Kind;

    fn inspect<T: Planted>(self, _: &mut Brain<T>) -> Kind {
        Kind::of::<T>()
    }
}

pub struct Brains {
    kind: Kind,
    /// The first `len * kind.size` bytes are brains of that kind.
    words: Vec<MaybeUninit<u64>>,
    len: usize,
}

impl Brains {
    pub fn new(kind: Kind) -> Self {
        Self { kind, words: Vec::new(), len: 0 }
    }

    /// Copies the inspected brain to `index`, which may be one past the end.
    pub fn store(&mut self, index: usize) -> impl Inspector<Output = ()> {
        Store(self, index)
    }

    /// Copies the brain at `index` over the inspected one.
    pub fn load(&self, index: usize) -> impl Inspector<Output = ()> {
        Load(self, index)
    }

    pub fn pop(&mut self) {
        self.len = self.len.saturating_sub(1);
    }

    #[inline]
    pub fn typed<T: Planted>(&mut self) -> &mut [Brain<T>] {
        assert!(self.kind == Kind::of::<T>());
        // SAFETY: the words hold `len` brains of this type, which needs no more alignment than they have.
        unsafe { slice::from_raw_parts_mut(self.words.as_mut_ptr().cast(), self.len) }
    }

    /// Makes room for a brain at `index`, which the caller has to write at once. Gives its offset in bytes.
    fn claim(&mut self, kind: Kind, index: usize) -> usize {
        assert!(self.kind == kind && index <= self.len);
        let words = ((index + 1).next_power_of_two() * kind.size).div_ceil(size_of::<u64>());
        if words > self.words.len() {
            self.words.reserve_exact(words - self.words.len());
            self.words.resize(words, MaybeUninit::uninit());
        }
        self.len = self.len.max(index + 1);
        index * kind.size
    }
}

struct Store<'a>(&'a mut Brains, usize);

impl Inspector for Store<'_> {
    type Output = ();

    fn inspect<T: Planted>(self, brain: &mut Brain<T>) {
        let Self(brains, index) = self;
        let offset = brains.claim(Kind::of::<T>(), index);
        // SAFETY: `claim` checked the type and made room. The offset is a multiple of the size, so it is aligned.
        unsafe { *brains.words.as_mut_ptr().byte_add(offset).cast() = *brain };
    }
}

struct Load<'a>(&'a Brains, usize);

impl Inspector for Load<'_> {
    type Output = ();

    fn inspect<T: Planted>(self, brain: &mut Brain<T>) {
        let Self(brains, index) = self;
        assert!(brains.kind == Kind::of::<T>() && index < brains.len);
        // SAFETY: as just checked, there is a brain of this type at that index.
        *brain = unsafe { *brains.words.as_ptr().byte_add(index * brains.kind.size).cast() };
    }
}
