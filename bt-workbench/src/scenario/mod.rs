//! Scenarios: sheets that say what the game writes to a monster's blackboard, and when.

mod claim;
mod files;
mod header;
mod read;
mod recorded;
mod row;
mod schedule;
mod script;
mod subject;
mod trigger;
mod value;

pub use self::claim::{Claim, Expectation};
pub use self::files::{Library, check, owner};
pub use self::read::Columns;
pub use self::row::Row;
pub use self::schedule::Schedule;
pub use self::script::Scenario;
pub use self::subject::Subject;
pub use self::trigger::Trigger;
pub use self::value::Write;
