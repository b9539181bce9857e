//! Rules that small sheets with known answers show best.

mod draws;
mod manager;
mod packs;
mod sleep;

game!("rules");
