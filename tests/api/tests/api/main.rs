//! The Rust API, used from outside.

mod allocations;
mod departures;
mod mixing;
mod skipping;
