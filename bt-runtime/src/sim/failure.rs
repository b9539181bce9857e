//! Why a command stops early.

use std::io::{self, Write};
use std::process::ExitCode;

use bt_codegen::Diagnostics;

pub enum Failure {
    /// A scenario has errors, or an expectation fails.
    Scenario(Diagnostics),
    Usage(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Scenario(diagnostics) => (diagnostics.to_string(), 1),
            Self::Usage(message) => (format!("error: {message}"), 2),
            // The reader has seen enough, as `head` does.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => (format!("error: can't write the output: {error}"), 1),
        };
        say(message.trim_end());
        ExitCode::from(status)
    }
}

/// Writes a line to standard error, and unlike `eprintln!` doesn't mind if that is closed.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
