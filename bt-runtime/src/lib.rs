//! Statically dispatched behavior trees for monster AI on game servers.

#![no_std]

pub mod table;
