//! Plays, tests, explains and draws the fights of monster sheets.
//!
//! This crate is a part of the `bt` command and of `bt_runtime::sim`, and has no stable interface of its own.

#![allow(missing_docs)]

mod balance;
pub mod commands;
mod failure;
mod fight;
pub mod game;
mod kind;
mod outline;
mod page;
mod pattern_runs;
mod scenario;
mod table;
mod timing;
mod why;
mod workbench;
