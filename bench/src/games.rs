//! The other games that the build script generates, and what the benchmarks need of any of them.

use bt_runtime::Playable;

/// The Rust leaves of every game.
pub struct Terrain;

/// A game whose monsters take the [inputs](crate::workload::perceive).
pub trait Perceiving: Playable<Terrain> {
    /// The variables `hp` and `distance`.
    fn inputs(blackboard: &mut Self::Blackboard) -> (&mut i32, &mut f32);
}

macro_rules! perceiving {
    ($game:ty) => {
        impl $crate::games::Perceiving for $game {
            #[inline(always)]
            fn inputs(blackboard: &mut Self::Blackboard) -> (&mut i32, &mut f32) {
                (&mut blackboard.hp, &mut blackboard.distance)
            }
        }
    };
}

macro_rules! game {
    ($name:ident, $doc:literal $(, $item:item)*) => {
        #[doc = $doc]
        pub mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), "/bt/sheets.rs"));
            perceiving!(Game);
            $($item)*
        }
    };
}

macro_rules! sleepless {
    ($($name:ident),*) => {$(
        game!(
            $name,
            "Three monsters that never sleep, with that many variables.",
            impl Leaves for super::Terrain {
                /// As a real one would be, it is too large to be inlined.
                #[inline(never)]
                fn startled(&self, cx: &Context<Self>) -> bool {
                    std::hint::black_box(cx).blackboard.hp == 777
                }
            }
        );
    )*};
}

perceiving!(crate::game::Game);
game!(busy, "The code generated from `busy-sheets/`.");
game!(kinds, "3,000 kinds of monster, which share 50 variations of the boss's tree.");
sleepless!(variables_3, variables_20, variables_200);
