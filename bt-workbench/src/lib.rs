//! Plays, tests, explains and draws the fights of monster sheets.
//!
//! This crate is a part of the `bt` command and of `bt_runtime::sim`, and has no stable interface of its own.

#![allow(missing_docs)]

pub mod balance;
pub mod commands;
pub mod compare;
mod expect;
mod failure;
pub mod fight;
pub mod game;
mod interpreted;
pub mod kind;
pub mod page;
mod pattern_runs;
mod recording;
mod replayed;
pub mod scenario;
pub mod setup;
mod stand_ins;
mod table;
mod timing;
mod trace;
mod why;
mod workbench;

pub use self::failure::Failure;
pub use self::recording::is_recording;
pub use self::workbench::Workbench;
