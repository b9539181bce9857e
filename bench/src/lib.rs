//! One boss, generated from sheets and written by hand in three ways, under the same inputs.

pub mod baselines;
pub mod heap;
pub mod ours;
pub mod race;
pub mod variations;
pub mod workload;

/// The code generated from `sheets/`.
pub mod game {
    bt_runtime::include_sheets!();
}
