//! Turns monster sheets into behavior trees, typed tables and a Unity package.

mod clip;
mod diagnostic;
mod emit;
#[doc(hidden)]
pub mod grid;
mod hash;
mod ident;
mod limits;
#[doc(hidden)]
pub mod model;
mod project;
mod settings;
mod table;

pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
#[doc(hidden)]
pub use {diagnostic::Problem, emit::dump::dump, project::Project, settings::Settings};
