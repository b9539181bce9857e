//! An allocator that counts, for the memory figures.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// Install it with `#[global_allocator]`. It counts by thread, so it costs the baselines that allocate no atomics.
pub struct Counting;

/// What this thread has done so far.
#[derive(Clone, Copy)]
pub struct Usage {
    /// Calls that allocated or reallocated.
    pub allocations: usize,
    /// Bytes allocated and not freed.
    pub bytes: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0 }) };
}

/// Runs `work`, and gives what it used.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    let before = USAGE.get();
    let result = work();
    let after = USAGE.get();
    (result, Usage { allocations: after.allocations - before.allocations, bytes: after.bytes - before.bytes })
}

fn record(allocations: usize, bytes: isize) {
    let usage = USAGE.get();
    USAGE.set(Usage { allocations: usage.allocations + allocations, bytes: usage.bytes + bytes });
}

// SAFETY: every call goes to the system's allocator unchanged. `realloc` is by default made of these two.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size().cast_signed());
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(0, -layout.size().cast_signed());
        // SAFETY: the caller's promise is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}
