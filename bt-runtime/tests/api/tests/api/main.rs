//! The Rust API, used from outside.

mod allocations;
mod mixing;
<<<<<<< Updated upstream
mod skipping;
=======
>>>>>>> Stashed changes
