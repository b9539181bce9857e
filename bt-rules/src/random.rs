//! Random draws as pure functions of where and when they are made, so that skipping one changes no other.

/// Folds `value` into `state` with the finalizer of SplitMix64.
#[inline]
pub const fn mix(state: u64, value: u64) -> u64 {
    let x = state.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ value;
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// What an agent keeps of the seed that it is spawned with.
#[inline]
pub const fn agent_seed(seed: u64) -> u32 {
    mix(0, seed) as u32
}

/// Tells apart the draws in this `round` of a loop from those of its other rounds. `outer` does so for the loops around.
#[inline]
pub const fn nested_round(outer: u32, round: u32) -> u32 {
    mix(pair(outer, 0), round as u64) as u32
}

#[inline]
const fn pair(high: u32, low: u32) -> u64 {
    (high as u64) << 32 | low as u64
}

/// 64 random bits.
#[derive(Clone, Copy, Debug)]
pub struct Draw(#[doc(hidden)] pub u64);

impl Draw {
    /// The draw of the agent with this [`agent_seed`], on this tick, at this place and in this [`nested_round`].
    #[doc(hidden)]
    #[inline]
    pub const fn new(seed: u32, tick: u32, site: u32, round: u32) -> Self {
        Self(mix(mix(0, pair(seed, tick)), pair(site, round)))
    }

    /// At least 0 and below 1.
    #[inline]
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with this probability, from 0 to 1.
    #[inline]
    pub fn chance(self, probability: f32) -> bool {
        self.unit() < f64::from(probability)
    }

    /// A whole number from `a` to `b`, ends included, whichever is the larger.
    #[inline]
    pub fn int(self, a: i32, b: i32) -> i32 {
        let count = u128::from(a.abs_diff(b)) + 1;
        a.min(b).wrapping_add_unsigned(((u128::from(self.0) * count) >> 64) as u32)
    }

    /// A number between `a` and `b`.
    #[inline]
    pub fn float(self, a: f32, b: f32) -> f32 {
        (f64::from(a) + (f64::from(b) - f64::from(a)) * self.unit()) as f32
    }

    /// Another draw, independent of this one.
    #[doc(hidden)]
    #[inline]
    pub fn fork(self, branch: u64) -> Self {
        Self(mix(self.0, branch))
    }
}

/// Picks one of the candidates offered to it, by weight, in a single pass.
#[derive(Clone, Copy, Default)]
pub struct Lottery {
    total: f64,
    pub winner: Option<usize>,
}

impl Lottery {
    /// `weight` is above 0. The first candidate costs no draw.
    #[inline]
    pub fn offer(&mut self, candidate: usize, weight: f32, draw: impl FnOnce() -> Draw) {
        self.total += f64::from(weight);
        if self.winner.is_none() || draw().fork(candidate as u64).unit() * self.total < f64::from(weight) {
            self.winner = Some(candidate);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draws() -> impl Iterator<Item = Draw> {
        (0..60_000).map(|n| Draw(mix(7, n)))
    }

    #[test]
    fn ints_cover_both_ends_evenly() {
        let mut counts = [0; 3];
        draws().for_each(|draw| counts[(draw.int(1, -1) + 1) as usize] += 1);
        assert!(counts.iter().all(|count| (19_500..20_500).contains(count)), "{counts:?}");
        assert_eq!(Draw(u64::MAX).int(i32::MIN, i32::MAX), i32::MAX);
        assert_eq!(Draw(0).int(i32::MIN, i32::MAX), i32::MIN);
    }

    #[test]
    fn a_lottery_follows_the_weights() {
        let mut counts = [0i32; 3];
        for draw in draws() {
            let mut lottery = Lottery::default();
            for (candidate, weight) in [3.0, 1.0, 2.0].into_iter().enumerate() {
                lottery.offer(candidate, weight, || draw);
            }
            counts[lottery.winner.unwrap()] += 1;
        }
        assert!(counts.iter().zip([30_000, 10_000, 20_000]).all(|(got, due)| (got - due).abs() < 500), "{counts:?}");
    }
}
