//! Plays a [`Model`](crate::model::Model) without compiling it, for the workbench, for reloads and for recordings.
//!
//! Its events, draws, trace and saved state are those of the compiled tree. `tests/proof` holds the two together.

mod action;
mod agent;
mod attachments;
mod brain;
mod branch;
mod carried;
mod code;
mod host;
mod keys;
mod kind;
mod leaving;
mod migration;
mod nodes;
mod parallel;
mod patterns;
mod program;
mod rust_tree;
mod saved;
mod tick;
mod variables;
mod word;

pub use self::agent::Agent;
pub use self::brain::{Brain, Playing};
pub use self::carried::Carried;
pub use self::host::{Context, Host, Note, Output, Write};
pub use self::migration::Migration;
pub use self::program::Program;
pub use self::rust_tree::{RustRun, RustSizes, RustTree, TreeCall};
pub use self::variables::{Blackboard, Variables};
pub use self::word::Word;
pub use crate::Event;
