//! Errors and warnings, each tied to the cell that caused it.

mod display;
mod spelling;

use bt_rules::model::Cell;
pub use bt_rules::model::Location;

pub(crate) use self::spelling::is_typo_of;
pub use self::spelling::{nearest, suggest};
use crate::limits;

/// Whether a diagnostic stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The sheets build, but probably don't say what was meant.
    Warning,
    /// Nothing is generated.
    Error,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub at: Location,
    pub message: String,
    /// The cell's text, and the bytes of it to underline.
    pub quote: Option<(String, std::ops::Range<usize>)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(at: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, at, message: message.into(), quote: None, help: None }
    }

    pub fn warning(at: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(at, message) }
    }

    pub fn quote(self, text: &str) -> Self {
        self.quote_part(text, 0..text.len())
    }

    pub fn quote_part(self, text: &str, part: std::ops::Range<usize>) -> Self {
        Self { quote: Some((text.to_owned(), part)), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Makes diagnostics that quote a cell.
pub trait AtCell {
    fn error(&self, message: impl Into<String>) -> Diagnostic;
    fn warning(&self, message: impl Into<String>) -> Diagnostic;
}

impl<T> AtCell for Cell<T> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.at.clone(), message).quote(&self.text)
    }

    fn warning(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(self.at.clone(), message).quote(&self.text)
    }
}

/// What is wrong with some text, before it is known where the text came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub message: String,
    pub help: String,
}

impl Problem {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    /// Adds another way out to its help.
    pub(crate) fn or(self, help: &str) -> Self {
        let joint = if self.help.ends_with('?') { " Or," } else { "; or," };
        Self { help: format!("{}{joint} {help}", self.help), ..self }
    }

    /// The error that it is at a place.
    pub fn at(self, at: Location) -> Diagnostic {
        Diagnostic::error(at, self.message).help(self.help)
    }

    /// The same, where it doesn't stop the build.
    pub fn warning_at(self, at: Location) -> Diagnostic {
        Diagnostic::warning(at, self.message).help(self.help)
    }
}

/// Everything that one run found.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    /// How many there have been of each [`Severity`], those past the limit included.
    counts: [usize; 2],
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let count = &mut self.counts[diagnostic.severity as usize];
        *count += 1;
        if *count <= limits::DIAGNOSTICS {
            self.kept.push(diagnostic);
        }
    }

    /// Unlike `extend`, this counts those past the limit too.
    pub fn append(&mut self, other: Self) {
        let counts = [0, 1].map(|severity| self.counts[severity] + other.counts[severity]);
        self.extend(other.kept);
        self.counts = counts;
    }

    /// Whether any of them stops the build.
    pub fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > 0
    }

    /// Each error and warning.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter()
    }
}
