//! The Rust API, used from outside.

mod allocations;
mod mixing;
mod skipping;
