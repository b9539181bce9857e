//! Puts the decisions of a tick into words. Each verdict is the generated code's own; formulas only add the values.

mod cause;
mod evidence;

pub use self::cause::cause;
use crate::Status;

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Running => "running",
        Status::Success => "success",
        Status::Failure => "failure",
    }
}
