//! Plays a [`Model`](crate::model::Model) without compiling it, for the workbench, for reloads and for recordings.
//!
//! Its events, draws, trace and saved state are those of the compiled tree. `tests/proof` holds the two together.

mod action;
mod agent;
mod brain;
mod branch;
mod carried;
mod host;
mod keys;
mod nodes;
mod parallel;
mod patterns;
mod program;
mod reload;
mod rust_tree;
mod saved;
mod tick;

pub use self::agent::{Agent, Playing};
pub use self::brain::Brain;
pub use self::carried::Carried;
pub use self::host::{Context, Event, Host, Note, Output, Write};
pub use self::program::Program;
pub use self::rust_tree::{RustRun, RustTree, TreeCall};
pub use self::saved::RustSizes;
