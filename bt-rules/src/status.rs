//! A node's answer.

/// What a node answers to a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It finished and did its job.
    Success,
    /// It finished and didn't.
    Failure,
    /// It needs another tick.
    Running,
}

impl Status {
    #[doc(hidden)]
    #[inline]
    pub const fn finished(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}
