//! The files of a live server: patches that change its sheets, and recordings of its fights.
//!
//! This crate is a part of `bt-runtime` and the `bt` command, and has no stable interface of its own. Its file formats
//! are stable.

#![no_std]
#![allow(missing_docs)]

extern crate alloc;

pub mod codec;
pub mod patch;
pub mod recording;
mod validate;
mod why;

pub use self::why::why;
