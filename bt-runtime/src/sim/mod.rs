//! The commands of a game's binary, which run its compiled trees. `cargo run -- --help` lists them.
//!
//! ```ignore
//! fn main() -> std::process::ExitCode {
//!     bt_runtime::sim::main::<Game, _>(&())
//! }
//! ```

mod compiled;

use std::process::ExitCode;

use self::compiled::Compiled;
use crate::Playable;

/// Runs the command that the program's arguments name, or with none plays the first monster's scenario.
///
/// Pass `&()` for `leaves` if the game has none. The exit status is 1 if a scenario has errors or fails, and 2 for
/// wrong usage.
pub fn main<G: Playable<L>, L: Sync>(leaves: &L) -> ExitCode {
    bt_workbench::commands::main(&Compiled::<G, L>::new(leaves))
}

/// The body of the test that [`test_scenarios!`](crate::test_scenarios) makes.
#[doc(hidden)]
pub fn test<G: Playable<L>, L: Sync>(leaves: &L) {
    bt_workbench::commands::assert_scenarios(&Compiled::<G, L>::new(leaves));
}

/// Makes a game's scenarios part of `cargo test`, as one test that names each failing cell.
///
/// It takes the game and its leaves, as [`sim::main`](main) does: `bt_runtime::test_scenarios!(Game, &());`
#[macro_export]
macro_rules! test_scenarios {
    ($game:ty, $leaves:expr $(,)?) => {
        #[test]
        fn scenarios() {
            $crate::sim::test::<$game, _>($leaves);
        }
    };
}
