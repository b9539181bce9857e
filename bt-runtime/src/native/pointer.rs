//! Pointers from the host. All of the interface's unsafe code is here.
//!
//! Rust can't construct these types: they arrive only as arguments from C. There the host promises that a pointer which
//! is aligned and not null points to one value or, where a [`Length`] follows it, to that many.

use core::ffi::{CStr, c_char};
use core::slice;

use super::failure::{Code, Result};

/// `const T *`.
#[repr(transparent)]
pub struct In<T>(*const T);

/// `T *`, to memory that may be uninitialized.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// `const char *`, ending in a zero.
#[repr(transparent)]
pub struct Text(*const c_char);

/// How many items the pointer before it has room for.
#[repr(transparent)]
pub struct Length(usize);

impl<T> In<T> {
    pub(super) fn items(&self, Length(length): Length) -> Result<&[T]> {
        if length == 0 {
            return Ok(&[]);
        }
        check(self.0, length)?;
        // SAFETY: the pointer is checked, and the host promises the items. They are numbers, so any bits will do.
        Ok(unsafe { slice::from_raw_parts(self.0, length) })
    }
}

impl Text {
    pub(super) fn get(&self) -> Result<&CStr> {
        check(self.0, 1)?;
        // SAFETY: the pointer is checked, and the host promises the zero.
        Ok(unsafe { CStr::from_ptr(self.0) })
    }
}

impl<T: Copy> Out<T> {
    /// The pointer is checked first, so a bad one leaves `make` undone.
    pub(super) fn put(self, make: impl FnOnce() -> Result<T>) -> Result {
        check(self.0, 1)?;
        let value = make()?;
        // SAFETY: the pointer is checked, and the host promises room for one value.
        unsafe { self.0.write(value) };
        Ok(())
    }

    /// Sets `count` to `needed`, and writes that many `items` if they fit.
    pub(super) fn fill(
        self,
        Length(capacity): Length,
        count: Out<usize>,
        needed: usize,
        items: impl IntoIterator<Item = T>,
    ) -> Result {
        if capacity > 0 {
            check(self.0, capacity)?;
        }
        count.put(|| Ok(needed))?;
        if needed > capacity {
            return Err(Code::ShortBuffer.because(format_args!("the buffer holds {capacity} items, not {needed}")));
        }
        for (index, item) in (0..needed).zip(items) {
            // SAFETY: the pointer is checked, and the index is below the capacity that the host promises.
            unsafe { self.0.add(index).write(item) };
        }
        Ok(())
    }

    pub(super) fn copy(self, capacity: Length, count: Out<usize>, items: &[T]) -> Result {
        self.fill(capacity, count, items.len(), items.iter().copied())
    }
}

fn check<T>(pointer: *const T, length: usize) -> Result {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(Code::Pointer.because("a pointer is null or misaligned"));
    }
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Code::Argument.because(format_args!("no array has {length} items")));
    }
    Ok(())
}
