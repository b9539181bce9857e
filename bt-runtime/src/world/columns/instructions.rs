//! All that depends on the machine's instruction set.

#[cfg(all(feature = "std", target_arch = "x86_64"))]
use std::is_x86_feature_detected as has;

/// Runs `work` on `data`, compiled for AVX2 if `widest` is set and this machine has it. Mark the closure
/// `#[inline(always)]`, or it is compiled only for the baseline.
///
/// Results are the same either way: Rust never fuses or reorders floating-point operations. `data` goes through a real
/// call as `&mut`, since that is what tells the vectorizer that nothing else that the closure reads can overlap it.
#[inline]
pub fn vectorized<T: ?Sized>(widest: bool, data: &mut T, work: impl FnOnce(&mut T)) {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if widest && has!("avx2") && has!("bmi1") && has!("popcnt") {
        // SAFETY: the machine has the features.
        return unsafe { with_avx2(data, work) };
    }
    let _ = widest;
    with_baseline(data, work);
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_avx2<T: ?Sized>(data: &mut T, work: impl FnOnce(&mut T)) {
    work(data);
}

#[inline(never)]
fn with_baseline<T: ?Sized>(data: &mut T, work: impl FnOnce(&mut T)) {
    work(data);
}

/// Asks for an item that will be needed soon, so that the wait overlaps other work. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let first = items.as_ptr().wrapping_add(index).cast::<i8>();
        // SAFETY: every x86-64 has SSE, and a prefetch reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(first) };
        if size_of::<T>() > 16 {
            // SAFETY: the same.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(size_of::<T>() - 1)) };
        }
    }
    let _ = (items, index);
}

/// The highest bit of each word, the first in the lowest place.
#[inline(always)]
pub fn top_bits(words: &[u32; 64]) -> u64 {
    words.as_chunks().0.iter().rev().fold(0, |bits, words| bits << 16 | u64::from(sixteen_top_bits(words)))
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn sixteen_top_bits(words: &[u32; 16]) -> u16 {
    use core::arch::x86_64::{__m128i, _mm_movemask_epi8, _mm_packs_epi16, _mm_packs_epi32};
    // SAFETY: every x86-64 has SSE2, and any bytes are a vector.
    unsafe {
        let [a, b, c, d]: [__m128i; 4] = core::mem::transmute(*words);
        _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))) as u16
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn sixteen_top_bits(words: &[u32; 16]) -> u16 {
    words.iter().rev().fold(0, |bits, word| bits << 1 | (word >> 31) as u16)
}

#[cfg(test)]
mod tests {
    #[test]
    fn top_bits_keep_their_order() {
        let words = core::array::from_fn(|lane| if lane % 3 == 0 { 1 << 31 } else { u32::MAX >> 1 });
        assert_eq!(super::top_bits(&words), 0x9249_2492_4924_9249);
    }
}
