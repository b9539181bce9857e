//! What a tick means, apart from where the sheets come from and how the trees are compiled.
//!
//! This crate is a part of `bt-runtime` and `bt-codegen`, and has no stable interface of its own.

#![no_std]
#![allow(missing_docs)]

#[cfg(feature = "model")]
extern crate alloc;
#[cfg(test)]
extern crate std;

#[cfg(feature = "model")]
pub mod eval;
mod event;
#[cfg(feature = "model")]
pub mod interpreter;
pub mod math;
#[cfg(feature = "model")]
pub mod model;
#[cfg(feature = "model")]
pub mod outline;
pub mod random;
mod status;
pub mod timing;
pub mod trace;
mod value;

pub use self::event::Event;
pub use self::status::Status;
pub use self::value::Value;

/// The derive nests a node's children in pairs: to the right, which keeps an agent's state smallest, and past this many
/// by halves, which keeps types shallow. Snapshots store the nesting, so this number must never change.
pub const LONGEST_CHAIN: usize = 8;
