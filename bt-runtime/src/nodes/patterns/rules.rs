//! The cells of a row of `Patterns`, as generated code gives them.

use bt_macros::inlined;

use crate::watch::Tracking;
use crate::{Context, Game};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interrupt {
    Yes,
    Buffered,
    Forced,
    Never,
}

/// Where a row's cooldown is kept.
#[derive(Clone, Copy)]
pub enum Timer {
    None,
    Own,
    Group(usize),
}

/// The cells of a row that decide how much an agent has to remember about it.
pub trait Layout: 'static {
    const INTERRUPT: Interrupt = Interrupt::Yes;
    const COOLDOWN: Timer = Timer::None;
    const HAS_USES: bool = false;
    const HAS_NO_REPEAT: bool = false;
    /// An argument for [`Game::first_delay`].
    const FIRST_DELAY: Option<u32> = None;
}

/// The other cells. Each default is an empty one.
pub trait Rules<G: Game, L>: Layout {
    const WHEN: Tracking = Tracking::Constant;
    const CANCEL_WHEN: Tracking = Tracking::Constant;
    const CANCEL_TO: Option<usize> = None;

    #[inlined]
    fn priority() -> i32 {
        0
    }

    #[inlined]
    fn when(_cx: &Context<'_, G, L>) -> bool {
        true
    }

    #[inlined]
    fn when_guard(_cx: &Context<'_, G, L>) -> bool {
        true
    }

    #[inlined]
    fn cancel_when(_cx: &Context<'_, G, L>) -> bool {
        false
    }

    #[inlined]
    fn weight(_cx: &Context<'_, G, L>) -> f32 {
        1.0
    }

    #[inlined]
    fn cooldown(_cx: &Context<'_, G, L>) -> Option<i32> {
        None
    }

    #[inlined]
    fn min_frames(_stats: &G::Stats) -> i32 {
        0
    }

    #[inlined]
    fn uses(_stats: &G::Stats) -> i32 {
        0
    }

    #[inlined]
    fn no_repeat(_stats: &G::Stats) -> i32 {
        0
    }
}
