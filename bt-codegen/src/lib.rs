//! Turns monster sheets into behavior trees, typed tables and a Unity package.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod config;
mod emit;
mod output;
mod targets;

// The first release had these paths.
#[doc(hidden)]
pub use {
    bt_rules::model,
    bt_sheets::diagnostic::{Diagnostic, Diagnostics, Location, Problem, Severity, suggest},
    bt_sheets::{dump::dump, formula, grid, project::Project, settings::Settings},
};

pub use self::config::Config;
#[doc(hidden)]
pub use self::emit::patch::emit as patch;
