//! Statistics over many seeded fights.

mod series;
mod spread;
mod summary;
mod tally;

pub use self::series::{FIGHTS, Series};
pub use self::spread::{Sample, Spread};
pub use self::summary::{Balance, LENGTH, Share, Sum, Totals, sum_name};
pub use self::tally::{Tally, Usage};
