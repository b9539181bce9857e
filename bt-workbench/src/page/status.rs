//! What the page says of the sheets as a whole.

use bt_sheets::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
use serde::Serialize;

use crate::failure::{Failure, only};

#[derive(Default, Serialize)]
pub struct Status {
    /// Counts the changes to the fights.
    pub save: u64,
    pub problems: Vec<Problem>,
    /// Whether the fights are of an earlier save, because the latest has errors.
    pub stale: bool,
    /// By the monster's key.
    pub badges: Vec<(String, Badge)>,
    /// How the game's build is going.
    pub build: String,
}

/// Why a monster deserves a look.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Badge {
    Error,
    Fails,
    Changed,
}

#[derive(Serialize)]
pub struct Problem {
    error: bool,
    at: String,
    message: String,
    /// The cell's text before the fault, the fault, and the rest.
    quote: Option<[String; 3]>,
    help: Option<String>,
}

pub fn diagnostics(failure: Failure) -> Diagnostics {
    match failure {
        Failure::Faults(faults) => faults,
        other => only(Diagnostic::error(Location::file("bt"), other.message().trim_start_matches("error: "))),
    }
}

pub fn problems(diagnostics: &Diagnostics) -> Vec<Problem> {
    let problem = |Diagnostic { severity, at, message, quote, help }: &Diagnostic| {
        let parts = quote.as_ref().and_then(|(text, fault)| {
            Some([text.get(..fault.start)?, text.get(fault.clone())?, text.get(fault.end..)?].map(String::from))
        });
        let error = *severity == Severity::Error;
        Problem { error, at: at.to_string(), message: message.clone(), quote: parts, help: help.clone() }
    };
    diagnostics.iter().map(problem).collect()
}
