//! A value that a reload replaces for the whole process.

use core::marker::PhantomData;
#[cfg(feature = "reload")]
use core::sync::atomic::{AtomicPtr, Ordering};

/// Without the feature `reload` it takes no room, and is known to be empty at compile time.
pub struct Latest<T: 'static> {
    #[cfg(feature = "reload")]
    pointer: AtomicPtr<T>,
    value: PhantomData<&'static T>,
}

impl<T> Latest<T> {
    /// An empty one.
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self {
            #[cfg(feature = "reload")]
            pointer: AtomicPtr::new(core::ptr::null_mut()),
            value: PhantomData,
        }
    }

    /// What was last set.
    #[inline]
    pub fn get(&self) -> Option<&'static T> {
        #[cfg(feature = "reload")]
        // SAFETY: the pointer is null, or `set` made it of a `&'static T`.
        return unsafe { self.pointer.load(Ordering::Acquire).as_ref() };
        #[cfg(not(feature = "reload"))]
        None
    }

    #[cfg(feature = "reload")]
    pub(crate) fn set(&self, value: &'static T) {
        self.pointer.store(core::ptr::from_ref(value).cast_mut(), Ordering::Release);
    }
}
