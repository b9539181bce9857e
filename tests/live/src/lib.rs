//! One game built from its sheets before and after a week's edits, and a game of tables.

use bt_runtime::nodes::{Cooldown, Play, Timeout};
use bt_runtime::{Behavior, Const};

/// What the leaves see outside the blackboard. No replay has it.
#[derive(Default)]
pub struct Weather {
    /// Whether monsters can see.
    pub is_clear: bool,
}

/// A tree in Rust with locks, a flag and memory. Both builds share it, so its actions are in Rust too.
#[derive(Behavior)]
#[behavior(selector)]
pub struct Flee {
    dash: Cooldown<Const<40>, Timeout<Const<7>, Play<Dash>>>,
    snap: Play<Snap>,
}

/// An action of [`Flee`].
pub struct Dash;

/// An action of [`Flee`].
pub struct Snap;

macro_rules! game {
    ($name:ident) => {
        #[doc = concat!("The game of `sheets/", stringify!($name), "`.")]
        pub mod $name {
            use bt_runtime::Status;

            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), "/bt/sheets.rs"));

            impl bt_runtime::Action<Game, crate::Weather> for crate::Dash {
                const ID: Action = Action::Dash;

                fn min_frames(_: &Stats) -> i32 {
                    3
                }

                fn on_tick(cx: &mut Context<crate::Weather>, _: u32) -> Status {
                    cx.blackboard.distance += if cx.leaves.is_clear { 1.0 } else { 0.5 };
                    Status::Running
                }
            }

            impl<L> bt_runtime::Action<Game, L> for crate::Snap {
                const ID: Action = Action::Snap;
                const FLAGS: &[(u32, std::ops::RangeInclusive<u32>)] =
                    <actions::Snap as bt_runtime::Action<Game>>::FLAGS;

                fn frames(_: &Stats) -> Option<i32> {
                    Some(9)
                }

                fn min_frames(_: &Stats) -> i32 {
                    5
                }
            }

            #[allow(dead_code, reason = "only one of the games is exported to C")]
            type NativeLeaves = crate::Weather;

            impl Leaves for crate::Weather {
                fn sees(&self, cx: &Context<Self>) -> bool {
                    self.is_clear || cx.draw(1).chance(0.2)
                }

                fn run_start(&self, cx: &mut Context<Self>) {
                    cx.blackboard.target = u64::MAX - u64::from(cx.now());
                }

                fn run_tick(&self, cx: &mut Context<Self>, frame: u32) -> Status {
                    cx.blackboard.steps = cx.blackboard.steps.strict_add(cx.stats.windup & 15);
                    if frame > 8 && self.is_clear { Status::Success } else { Status::Running }
                }

                fn run_halt(&self, cx: &mut Context<Self>) {
                    cx.blackboard.howls = cx.blackboard.howls.saturating_sub(1);
                }
            }
        }
    };
}

game!(before);
game!(after);

/// The game of `sheets/shop`.
pub mod shop {
    include!(concat!(env!("OUT_DIR"), "/shop/bt/sheets.rs"));
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/live.md")]
struct Manual;
