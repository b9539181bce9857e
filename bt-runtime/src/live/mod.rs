//! Changing the sheets of a running server, and recording its fights. `docs/live.md` is the manual.
//!
//! [`World::reload`](crate::World::reload) takes a file from `bt patch`. [`World::record`](crate::World::record)
//! records an agent, and [`World::why`](crate::World::why) explains one.

mod board;
mod caller;
mod convert;
mod error;
mod fields;
mod interpreted;
mod interrupt;
mod packed;
mod patch;
mod registry;
mod report;
mod rust_tree;
mod saved;
mod sheets;
mod step;
mod tables;
mod transition;

pub(crate) use bt_live::recording::StepKind;
pub(crate) use bt_rules::interpreter::Output;

pub(crate) use self::convert::save_brain;
pub use self::error::{NeedsBuild, ReloadError};
pub(crate) use self::fields::Home;
pub(crate) use self::interpreted::Interpreted;
pub(crate) use self::packed::Packed;
pub use self::patch::Patch;
use self::registry::Registry;
pub use self::report::Report;
pub(crate) use self::saved::SavedBrain;
pub(crate) use self::sheets::Sheets;
pub(crate) use self::step::Surroundings;
pub(crate) use self::transition::Transition;

/// How much of a recording a [`World`](crate::World) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The last so many seconds, and up to a quarter more. Each save is a whole file.
    Seconds(u32),
    /// Everything until it is saved. Each save is the next part of one file.
    UntilSaved,
}
