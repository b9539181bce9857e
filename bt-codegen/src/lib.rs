//! Turns monster sheets into behavior trees, typed tables and a Unity package.

mod clip;
mod diagnostic;
mod emit;
mod hash;
mod ident;
#[doc(hidden)]
pub mod model;
mod settings;
mod table;

pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
