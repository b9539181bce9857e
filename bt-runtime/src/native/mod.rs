//! The C interface. None of these Rust items is stable: the contract is the generated `bt.h`, which documents each call.
//!
//! `export!` makes the C functions, each of which forwards to a method of one static [`Library`].

#![allow(missing_docs)]

mod agents;
mod blackboard;
mod event;
mod export;
mod failure;
mod library;
#[cfg(feature = "reload")]
mod live;
mod messages;
mod names;
mod pointer;
mod scalar;
#[cfg(not(feature = "reload"))]
mod without_reload;
mod worlds;
mod zone;

pub use self::event::FlatEvent;
pub use self::failure::{answer, last_error};
pub use self::library::Library;
pub use self::pointer::{In, Length, Out, Text};
pub use crate::__export_native as export;

/// Changes whenever a host compiled against an earlier `bt.h` would go wrong.
const ABI_VERSION: u32 = 1;
