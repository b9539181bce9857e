//! The parts that the runs of the built-in nodes are made of.

use core::marker::PhantomData;

use bt_macros::inlined;

/// The run of one of two branches. They share their bytes, so a tree's state is as large as its longest path.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A, B> Either<A, B> {
    /// The run of each branch, of which at most one has any.
    #[inlined]
    pub(crate) fn split(run: Option<Self>) -> (Option<A>, Option<B>) {
        match run {
            None => (None, None),
            Some(Self::First(run)) => (Some(run), None),
            Some(Self::Second(run)) => (None, Some(run)),
        }
    }
}

/// The tick on which a `T` started.
pub struct Since<T> {
    pub(crate) tick: u32,
    what: PhantomData<fn() -> T>,
}

impl<T> Since<T> {
    #[inlined]
    pub(crate) const fn new(tick: u32) -> Self {
        Self { tick, what: PhantomData }
    }
}

impl<T> Copy for Since<T> {}

impl<T> Clone for Since<T> {
    fn clone(&self) -> Self {
        *self
    }
}
