//! The Rust code of a game.

pub mod tables;
