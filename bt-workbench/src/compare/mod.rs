//! `--against`: two versions of the sheets, played with the same scenarios and seeds.

mod cells;
mod figures;
mod old;

pub use self::cells::{ChangedCell, changed_cells};
pub use self::figures::{Comparison, FirstDifference, Moved, counterpart, monster};
pub use self::old::Old;
pub use crate::fight::Difference;
