//! Turns monster sheets into behavior trees, typed tables and a Unity package.

mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod clip;
mod config;
mod diagnostic;
mod emit;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod grid;
mod hash;
mod ident;
mod limits;
mod lower;
#[doc(hidden)]
pub mod model;
mod output;
mod project;
mod settings;
mod table;
mod targets;

pub use config::Config;
#[doc(hidden)]
pub use {
    diagnostic::{Diagnostic, Diagnostics, Location, Problem, Severity, suggest},
    emit::dump::dump,
    project::Project,
    settings::Settings,
};
