//! The mean of a figure over many fights, and how far single fights stray from it.

use serde::Serialize;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Spread {
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
    pub min: f64,
    pub max: f64,
}

/// Takes values one by one, by Welford's method.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    count: f64,
    mean: f64,
    /// The sum of squared distances from the mean.
    squares: f64,
    range: Option<(f64, f64)>,
}

impl Sample {
    /// For a figure that first comes up after this many fights.
    pub fn zeros(count: u32) -> Self {
        Self { count: count.into(), range: (count > 0).then_some((0.0, 0.0)), ..Self::default() }
    }

    pub fn add(&mut self, value: f64, times: u32) {
        let (distance, times) = (value - self.mean, f64::from(times));
        self.count += times;
        self.mean += distance * (times / self.count);
        self.squares += times * distance * (value - self.mean);
        self.range = Some(self.range.map_or((value, value), |(min, max)| (min.min(value), max.max(value))));
    }

    pub fn spread(&self) -> Spread {
        let (min, max) = self.range.unwrap_or_default();
        Spread { mean: self.mean, deviation: (self.squares / (self.count - 1.0).max(1.0)).sqrt(), min, max }
    }

    /// Student's test: whether chance would put the mean this far from 0 less than once in a thousand times.
    pub fn is_clear_of_zero(&self) -> bool {
        const Z: f64 = 3.2905;
        let freedom = self.count - 1.0;
        // The quantile of Student's distribution, as a series in that of the normal one.
        let first = (Z.powi(3) + Z) / 4.0;
        let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
        let quantile = Z + first / freedom + second / freedom.powi(2);
        freedom > 0.0 && self.mean.abs() > quantile * self.spread().deviation / self.count.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[(f64, u32)]) -> Sample {
        let mut sample = Sample::default();
        values.iter().for_each(|&(value, times)| sample.add(value, times));
        sample
    }

    #[test]
    fn a_repeated_value_counts_each_time() {
        let Spread { mean, deviation, min, max } = sample(&[(2.0, 1), (4.0, 3), (5.0, 2), (7.0, 1), (9.0, 1)]).spread();
        assert_eq!((mean, min, max), (5.0, 2.0, 9.0));
        assert!((deviation - (32.0_f64 / 7.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn a_small_lean_is_chance_and_a_large_one_is_not() {
        assert!(!sample(&[(1.0, 550), (-1.0, 450)]).is_clear_of_zero());
        assert!(sample(&[(1.0, 555), (-1.0, 445)]).is_clear_of_zero());
        assert!(!sample(&[(0.0, 1000)]).is_clear_of_zero());
        assert!(!sample(&[(5.0, 1)]).is_clear_of_zero());
    }
}
