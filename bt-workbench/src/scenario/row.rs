//! One row of a scenario.

use bt_rules::Status;
use bt_sheets::diagnostic::Location;

use super::claim::Expectation;
use super::trigger::Trigger;
use super::value::Write;
use crate::game::RustPart;

pub struct Row {
    pub trigger: Trigger,
    /// Its `tick` cell.
    pub at: Location,
    pub writes: Vec<Write>,
    /// What it says in place of Rust.
    pub answers: Vec<(RustPart, Status)>,
    pub expectations: Vec<Expectation>,
}
