//! What a tick would make of a node that isn't running.

/// How a node that isn't running would finish at once, changing nothing. Where it might do more, both are false.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub(crate) succeeds: bool,
    pub(crate) fails: bool,
}

impl Forecast {
    pub(crate) const UNKNOWN: Self = Self { succeeds: false, fails: false };

    #[inline]
    pub(crate) fn finished(succeeds: bool) -> Self {
        Self { succeeds, fails: !succeeds }
    }

    /// Whether it surely succeeds, or for `false` whether it surely fails.
    #[inline]
    pub(crate) fn is(self, success: bool) -> bool {
        if success { self.succeeds } else { self.fails }
    }

    #[inline]
    pub(crate) fn when(self, applies: bool) -> Self {
        Self { succeeds: self.succeeds & applies, fails: self.fails & applies }
    }

    /// Joins two forecasts, of which at most one [applies](Self::when).
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        Self { succeeds: self.succeeds | other.succeeds, fails: self.fails | other.fails }
    }
}
