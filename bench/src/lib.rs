//! Monsters generated from sheets and written by hand, under the same inputs. `docs/performance.md` has the method.

pub mod baselines;
pub mod busy;
pub mod games;
pub mod generated;
pub mod heap;
pub mod shapes;
pub mod timing;
pub mod workload;

pub use bench_variations as variations;

/// The code generated from `sheets/`.
pub mod game {
    bt_runtime::include_sheets!();
}
