//! The node kinds. Leaves and decorators are the types of a tree's fields; composites are named by its
//! [`#[behavior(..)]`](macro@crate::Behavior) attribute.

mod action;
mod condition;
mod cooldown;
mod dynamic;
mod forced;
mod map;
mod opaque;
mod parallel;
mod patterns;
mod random;
mod reactive;
mod repeat;
mod sequence;
mod set;
mod timeout;
mod wait;

pub use self::action::{Play, PlayAtSpeed};
pub use self::condition::If;
pub use self::cooldown::Cooldown;
pub use self::forced::Forced;
pub use self::map::{ForceFailure, ForceSuccess, Invert};
pub use self::repeat::{Repeat, RepeatForever, Retry, RetryForever};
pub use self::set::Set;
pub use self::timeout::Timeout;
pub use self::wait::Wait;

/// The kinds that only the derive and the generator name.
pub(crate) mod composites {
    pub use super::dynamic::Dynamic;
    pub use super::opaque::Opaque;
    pub use super::parallel::Parallel;
    pub use super::patterns::{Interrupt, Layout, OnlyIf, Pattern, Patterns, Rules, Timer};
    pub use super::random::{RandomSelector, RandomSequence};
    pub use super::reactive::{ReactiveSelector, ReactiveSequence};
    pub use super::sequence::{Selector, Sequence};
}
