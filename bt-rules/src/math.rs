//! The arithmetic of expressions, where it isn't Rust's own. Nothing here panics or needs `std`.

/// By zero it gives 0.
#[inline]
pub fn divide(a: f32, b: f32) -> f32 {
    if b == 0.0 { 0.0 } else { a / b }
}

/// Unlike `f32::min`, this is one instruction and settles the sign of zero on every machine.
#[inline]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// See [`min`].
#[inline]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

/// Saturates.
#[inline]
pub fn floor(x: f32) -> i32 {
    let whole = x as i32;
    whole.saturating_sub(i32::from(whole as f32 > x))
}

/// Halves go away from zero. Saturates.
#[inline]
pub fn round(x: f32) -> i32 {
    let x = f64::from(x);
    (x + 0.5f64.copysign(x)) as i32
}

/// Has the sign of the divisor, as in a spreadsheet. By zero it gives 0.
#[inline]
pub fn modulo(a: i32, b: i32) -> i32 {
    let rest = a.checked_rem(b).unwrap_or(0);
    if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }
}

/// See [`modulo`].
#[inline]
pub fn modulo_float(a: f32, b: f32) -> f32 {
    let rest = if b == 0.0 { 0.0 } else { a % b };
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

/// A count or duration, for which a negative number means 0.
#[inline]
pub fn count(value: i32) -> u32 {
    value.max(0) as u32
}

/// The tick that is `duration` after `start`. Saturates.
#[inline]
pub fn deadline(start: u32, duration: i32) -> u32 {
    start.saturating_add(count(duration))
}

/// How many patterns have yet to end before one with `no_repeat` is ready.
///
/// A table never hears that its parent has halted it, so starts are counted: `word` is one more than `no_repeat` when
/// the row starts, and one less after each later start. The latest has ended unless a pattern is `running`.
#[inline]
pub fn others_due(word: u32, running: bool) -> u32 {
    word.saturating_sub(u32::from(!running))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_agrees_with_std() {
        for x in [0.0, 0.499_999_97, 0.5, 1.5, 2.5, 7.0, 8_388_609.0, 3e9, f32::INFINITY, f32::NAN] {
            for x in [x, -x] {
                assert_eq!((round(x), floor(x)), (x.round() as i32, x.floor() as i32), "{x}");
            }
        }
    }

    #[test]
    fn modulo_has_the_sign_of_the_divisor() {
        assert_eq!([(-7, 3), (7, -3), (7, 0), (i32::MIN, -1)].map(|(a, b)| modulo(a, b)), [2, -2, 0, 0]);
        assert_eq!([(-7.5, 2.0), (7.5, 0.0)].map(|(a, b)| modulo_float(a, b)), [0.5, 0.0]);
    }
}
