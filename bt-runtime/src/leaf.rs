//! The traits that give leaves and decorators their meaning. Sheets generate them, and programmers write them.

use core::ops::RangeInclusive;

use crate::watch::{OnTick, Tracking};
use crate::{Context, Game, Status};

/// A question about an agent, for [`If`](crate::nodes::If) and `dynamic`.
pub trait Condition<G: Game, L = ()> {
    #[doc(hidden)]
    const TRACKING: Tracking = Tracking::None;

    /// The answer on this tick.
    fn holds(cx: &Context<'_, G, L>) -> bool;

    /// See [`Tracking::GuardBit`].
    #[doc(hidden)]
    #[inline]
    fn guard(_cx: &Context<'_, G, L>) -> bool {
        true
    }
}

/// An instant change, for [`Set`](crate::nodes::Set).
pub trait Effect<G: Game, L = ()> {
    /// Makes the change.
    fn apply(cx: &mut Context<'_, G, L>);
}

/// A count, or a duration in ticks. Below 0 it counts as 0.
pub trait Number<G: Game, L = ()> {
    /// Whether a sheet's number reads more than stats.
    #[doc(hidden)]
    const VARIES: bool = false;

    /// The number for this agent.
    fn value(cx: &Context<'_, G, L>) -> i32;
}

/// A [`Number`] that is always `N`.
pub struct Const<const N: i32>;

impl<G: Game, L, const N: i32> Number<G, L> for Const<N> {
    #[inline]
    fn value(_: &Context<'_, G, L>) -> i32 {
        N
    }
}

/// The odds of the children of a `random_selector`. `()` makes them equal.
pub trait Weights<G: Game, L = ()> {
    /// The weight of one child. One of 0 or less is never tried.
    fn weight(child: usize, cx: &Context<'_, G, L>) -> f32;
}

impl<G: Game, L> Weights<G, L> for () {
    #[inline]
    fn weight(_: usize, _: &Context<'_, G, L>) -> f32 {
        1.0
    }
}

/// Something that takes frames and emits events, for [`Play`](crate::nodes::Play). Each item is the column of the
/// `Actions` sheet that has its name, and its default is an empty cell.
#[expect(unused_variables, reason = "the defaults show the names that an implementation would use")]
pub trait Action<G: Game, L = ()> {
    /// What events call it.
    const ID: G::Action;

    /// Whether `until` can finish the action before it starts. Turn this off if `on_start` writes what it reads.
    const TESTS_UNTIL_ON_ENTRY: bool = true;

    // Only trees from sheets are watched, and those say where these defaults are wrong.
    #[doc(hidden)]
    const UNTIL: Tracking = Tracking::Constant;
    #[doc(hidden)]
    const FAIL_WHEN: Tracking = Tracking::Constant;
    #[doc(hidden)]
    const ON_TICK: OnTick = OnTick::Nothing;
    #[doc(hidden)]
    const HAS_SPEED: bool = false;
    /// The bit of each flag, and the frames on which it is set.
    #[doc(hidden)]
    const FLAGS: &'static [(u32, RangeInclusive<u32>)] = &[];

    #[doc(hidden)]
    #[inline]
    fn speed(cx: &Context<'_, G, L>) -> f32 {
        1.0
    }

    /// Its length. 0 is instant, and `None` endless.
    #[inline]
    fn frames(stats: &G::Stats) -> Option<i32> {
        None
    }

    /// It doesn't end before this frame, unless it is forced to.
    #[inline]
    fn min_frames(stats: &G::Stats) -> i32 {
        0
    }

    /// If there are any, it can be cancelled only on these frames. They are in ascending order.
    #[inline]
    fn cancel_windows() -> &'static [RangeInclusive<u32>] {
        &[]
    }

    /// The frames on which it emits a mark, in ascending order.
    #[inline]
    fn marks() -> &'static [(u32, G::Mark)] {
        &[]
    }

    /// Ends it early with success.
    #[inline]
    fn until(cx: &Context<'_, G, L>) -> bool {
        false
    }

    /// Keeps it from starting, or ends it early with failure.
    #[inline]
    fn fail_when(cx: &Context<'_, G, L>) -> bool {
        false
    }

    /// Runs after the `Start` event.
    #[inline]
    fn on_start(cx: &mut Context<'_, G, L>) {}

    /// Runs on each frame that it plays. `Success` or `Failure` ends it, but counts only from `min_frames` on.
    #[inline]
    fn on_tick(cx: &mut Context<'_, G, L>, frame: u32) -> Status {
        Status::Running
    }

    /// Runs when anything but the answer of `on_tick` ends it, before `on_done` or `on_cancel`.
    #[inline]
    fn on_halt(cx: &mut Context<'_, G, L>) {}

    /// Runs after the `Done` event.
    #[inline]
    fn on_done(cx: &mut Context<'_, G, L>) {}

    /// Runs after the `Cancel` or `Fail` event.
    #[inline]
    fn on_cancel(cx: &mut Context<'_, G, L>) {}
}
