//! What only an ordinary tick reads of each agent, in an array whose tree is known only at run time.
//!
//! A `Vec<Record<T>>` for each tree would do, but then each of a game's hundreds of trees would compile its own copy of
//! everything that stores, moves and removes agents.

use alloc::vec::Vec;
use core::any::TypeId;
use core::mem::MaybeUninit;
use core::slice;

use crate::AgentId;
use crate::brain::Brain;
use crate::context::Header;
use crate::id::Issuer;
use crate::roster::{Inspector, RootTree};
use crate::watch::ConditionBits;

/// The part of a record that is the same for every tree.
#[derive(Clone, Copy)]
pub struct Tag {
    generation: u32,
    pub slot: u32,
    seed: u32,
    /// The world's tick on which the agent's was 0.
    pub born: u32,
}

impl Tag {
    pub fn new(Header { id, seed, now: age }: Header, now: u32) -> Self {
        Self { generation: id.generation, slot: id.slot, seed, born: now.wrapping_sub(age) }
    }

    #[inline]
    pub fn header(self, issuer: Issuer, now: u32) -> Header {
        let Self { generation, slot, seed, born } = self;
        Header { id: AgentId { generation, slot, issuer }, seed, now: now.wrapping_sub(born) }
    }
}

/// Side by side, so that waking an agent misses the cache in one place.
#[repr(C)]
pub struct Record<T: RootTree> {
    pub tag: Tag,
    pub brain: Brain<T>,
}

/// What storage needs to know of a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind {
    tree: TypeId,
    size: usize,
    /// How many words of [`ConditionBits`] it uses.
    pub condition_words: usize,
}

impl Kind {
    fn of<T: RootTree>() -> Self {
        const { assert!(align_of::<Record<T>>() <= align_of::<u64>(), "a node's state is aligned to more than a u64") };
        Self {
            tree: TypeId::of::<T>(),
            size: size_of::<Record<T>>(),
            condition_words: ConditionBits::words_for(T::CONDITION_BITS),
        }
    }
}

/// Finds the [`Kind`] of a brain.
pub struct Identify;

impl Inspector for Identify {
    type Output = Kind;

    fn inspect<T: RootTree>(self, _: &mut Brain<T>) -> Kind {
        Kind::of::<T>()
    }
}

pub struct Records {
    kind: Kind,
    /// The first `len * kind.size` bytes are records of that kind.
    words: Vec<MaybeUninit<u64>>,
    len: usize,
}

impl Records {
    pub fn new(kind: Kind) -> Self {
        Self { kind, words: Vec::new(), len: 0 }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn tag(&self, index: usize) -> Tag {
        assert!(index < self.len);
        // SAFETY: there is a record at that index, and every record begins with its tag.
        unsafe { *self.words.as_ptr().byte_add(index * self.kind.size).cast() }
    }

    /// Writes `tag` and the inspected brain to `index`, which may be one past the end.
    pub fn store(&mut self, index: usize, tag: Tag) -> impl Inspector<Output = ()> {
        Store(self, index, tag)
    }

    /// Copies the brain at `index` over the inspected one.
    pub fn load(&self, index: usize) -> impl Inspector<Output = ()> {
        Load(self, index)
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline]
    pub fn typed<T: RootTree>(&mut self) -> &mut [Record<T>] {
        assert!(self.kind == Kind::of::<T>());
        // SAFETY: the words hold `len` records of this type, which needs no more alignment than they have.
        unsafe { slice::from_raw_parts_mut(self.words.as_mut_ptr().cast(), self.len) }
    }

    /// Makes room for a record at `index`, which the caller has to write at once. Gives its offset in bytes.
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

struct Store<'a>(&'a mut Records, usize, Tag);

impl Inspector for Store<'_> {
    type Output = ();

    fn inspect<T: RootTree>(self, brain: &mut Brain<T>) {
        let Self(records, index, tag) = self;
        let offset = records.claim(Kind::of::<T>(), index);
        // SAFETY: `claim` checked the type and made room. The offset is a multiple of the size, so it is aligned.
        unsafe { records.words.as_mut_ptr().byte_add(offset).cast::<Record<T>>().write(Record { tag, brain: *brain }) };
    }
}

struct Load<'a>(&'a Records, usize);

impl Inspector for Load<'_> {
    type Output = ();

    fn inspect<T: RootTree>(self, brain: &mut Brain<T>) {
        let Self(records, index) = self;
        assert!(records.kind == Kind::of::<T>() && index < records.len);
        // SAFETY: as just checked, there is a record of this type at that index.
        *brain = unsafe { (*records.words.as_ptr().byte_add(index * records.kind.size).cast::<Record<T>>()).brain };
    }
}
