//! Rules that small sheets with known answers show best.

mod access;
mod draws;
mod manager;
mod packs;
mod panics;
mod sleep;
mod storage;
pub mod tokens;

game!("rules");
