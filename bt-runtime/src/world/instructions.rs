//! Picking the instruction set at run time.

/// Runs `work`, compiled for AVX2 if this machine has it. Mark the closure `#[inline(always)]`, or it is compiled
/// once, for the baseline.
///
/// Results are the same either way: Rust never fuses or reorders floating-point operations.
#[inline]
pub fn with_widest_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if std::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the machine has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}
