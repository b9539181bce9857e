//! BehaviorTree.CPP's scripts as expressions and effects, where they are about numbers and bools.

mod parse;
mod print;
mod types;

pub use self::parse::{Statement, parse, port_value};
pub use self::print::Printer;
pub use self::types::{Type, Types};
