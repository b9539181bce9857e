//! The commands of a game's binary, which run its compiled trees. `cargo run -- --help` lists them.
//!
//! ```ignore
//! fn main() -> std::process::ExitCode {
//!     bt_runtime::sim::main::<Game, _>(&())
//! }
//! ```

// Whatever is generic over the game is compiled again after each edit of a sheet, so only `cast` is.
mod cast;
mod commands;
mod failure;
mod fight;
mod outline;
mod role;
mod scenario;
mod stage;
mod table;
mod why;

use std::process::ExitCode;

use self::cast::Compiled;
use crate::Playable;

/// Runs the command that the program's arguments name, or with none plays the first monster's scenario.
///
/// Pass `&()` for `leaves` if the game has none. The exit status is 1 if a scenario has errors or fails, and 2 for
/// wrong usage.
pub fn main<G: Playable<L>, L: Sync>(leaves: &L) -> ExitCode {
    commands::main(&Compiled::<G, L>::new(leaves))
}
