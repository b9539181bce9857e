//! Why a command stops early.

use std::io::{self, Write};
use std::process::ExitCode;

use bt_sheets::diagnostic::{Diagnostic, Diagnostics};

pub enum Failure {
    /// The sheets or a scenario have errors, or an expectation fails.
    Faults(Diagnostics),
    /// A game's binary is older than its sheets.
    Stale(String),
    Usage(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Diagnostics> for Failure {
    fn from(errors: Diagnostics) -> Self {
        Self::Faults(errors)
    }
}

impl Failure {
    pub fn message(&self) -> String {
        match self {
            Self::Faults(diagnostics) => diagnostics.to_string(),
            Self::Stale(message) | Self::Usage(message) => format!("error: {message}"),
            Self::Output(error) => format!("error: can't write the output: {error}"),
        }
    }

    pub fn report(self) -> ExitCode {
        let status = match &self {
            // The reader has seen enough, as `head` does.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Faults(_) | Self::Stale(_) | Self::Output(_) => 1,
            Self::Usage(_) => 2,
        };
        say(self.message().trim());
        ExitCode::from(status)
    }
}

/// Writes a line to standard error, and unlike `eprintln!` doesn't mind if that is closed.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn only(diagnostic: Diagnostic) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    diagnostics.push(diagnostic);
    diagnostics
}
