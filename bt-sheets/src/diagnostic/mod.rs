//! Errors and warnings, each tied to the cell that caused it.

mod display;

use bt_rules::model::Cell;
pub use bt_rules::model::Location;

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

    /// The error that it is at a place.
    pub fn at(self, at: Location) -> Diagnostic {
        Diagnostic::error(at, self.message).help(self.help)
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

/// The candidate that `name` most likely misspells.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    // A comparison takes the product of the two lengths.
    let length = Some(name.chars().count()).filter(|&length| length <= limits::NAME)?;
    let tolerance = length.div_ceil(2);
    let close = candidates.into_iter().filter(|it| it.chars().count().abs_diff(length) <= tolerance);
    let scored = close.map(|it| (strsim::osa_distance(&name, &it.to_lowercase()), it));
    scored.filter(|&(distance, _)| distance <= tolerance).min_by_key(|&(distance, _)| distance).map(|(_, it)| it)
}

/// Help that names the nearest candidate, or says `otherwise`.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    nearest(name, candidates).map_or_else(|| otherwise.to_owned(), |it| format!("did you mean `{it}`?"))
}
