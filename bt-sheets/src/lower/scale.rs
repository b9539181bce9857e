//! Animation frames to ticks, in whole numbers so that nothing is off by one.

use bt_rules::model::{Constant, Expr, Function, Operator, Type};

/// So many `ticks` last as long as so many `frames`, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    ticks: i128,
    frames: i128,
}

impl Scale {
    pub const TICKS: Self = Self { ticks: 1, frames: 1 };
    pub const FPS: std::ops::RangeInclusive<f64> = 0.001..=1_000_000.0;

    /// `fps` counts to six decimal places. Further digits are a float's noise.
    pub fn new(tick_rate: u32, fps: f64) -> Self {
        let (ticks, frames) = (i128::from(tick_rate) * 1_000_000, ((fps * 1e6).round() as i128).max(1));
        let (mut divisor, mut rest) = (ticks, frames);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { ticks: ticks / divisor, frames: frames / divisor }
    }
}

/// A number of animation frames, or of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Time<T = i32> {
    pub count: T,
    pub(super) scale: Scale,
}

impl<T> Time<T> {
    /// `count` in the same unit.
    pub fn with<U>(&self, count: U) -> Time<U> {
        Time { count, scale: self.scale }
    }
}

impl Time {
    pub fn ticks_up(self) -> i128 {
        -(-i128::from(self.count) * self.scale.ticks).div_euclid(self.scale.frames)
    }

    pub fn ticks_down(self) -> i128 {
        (i128::from(self.count) * self.scale.ticks).div_euclid(self.scale.frames)
    }

    /// Compares as typed where the units agree, since rounding may hide a difference.
    pub fn is_after(self, other: Self) -> bool {
        if self.scale == other.scale { self.count > other.count } else { self.ticks_up() > other.ticks_up() }
    }

    /// Whether an action of this length plays the frame of `moment`.
    pub fn contains(self, moment: Self) -> bool {
        if self.scale == moment.scale { moment.count < self.count } else { moment.ticks_down() < self.ticks_up() }
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} frame{}", self.count, if self.count == 1 { "" } else { "s" })?;
        if self.scale == Scale::TICKS { Ok(()) } else { write!(f, " ({} ticks)", self.ticks_up()) }
    }
}

impl Time<Expr> {
    /// Rounded up. A check confirms for each monster that nothing saturates on the way.
    pub fn ticks(&self) -> Expr {
        let int = |value: i128| Expr::Constant(Constant::Int(value.clamp(i32::MIN.into(), i32::MAX.into()) as i32));
        let (Scale { ticks, frames }, count) = (self.scale, self.count.clone());
        let product = match count {
            Expr::Constant(Constant::Int(count)) => return int(self.with(count).ticks_up()),
            _ if ticks == 1 => count,
            _ => Expr::binary(Operator::Multiply, Type::Int, count, int(ticks)),
        };
        if frames == 1 {
            return product;
        }
        // There is no whole-number division. Going up to a multiple first leaves `round` only a float's error.
        let shortfall = Expr::Call(Function::Mod, Type::Int, vec![product.clone(), int(-frames)]);
        let multiple = Expr::binary(Operator::Subtract, Type::Int, product, shortfall);
        let quotient = Expr::binary(Operator::Divide, Type::Float, multiple.into_float(), int(frames).into_float());
        Expr::Call(Function::Round, Type::Float, vec![quotient])
    }
}
