//! Errors and warnings, each tied to the cell that caused it.

mod display;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::limits;

/// A file, tab or cell. It prints as `Boss.xlsx[Actions]!C4`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// Relative to the sheets folder, with `/` between its parts.
    pub(crate) file: Arc<str>,
    pub(crate) tab: Option<Arc<str>>,
    /// Row and column, from 0.
    pub(crate) cell: Option<(u32, u32)>,
}

impl Location {
    #[doc(hidden)]
    pub fn file(file: &str) -> Self {
        Self { file: file.into(), tab: None, cell: None }
    }

    pub(crate) fn with_cell(&self, row: u32, column: u32) -> Self {
        Self { cell: Some((row, column)), ..self.clone() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(tab) = &self.tab {
            write!(f, "[{tab}]")?;
        }
        match self.cell {
            Some((row, column)) => write!(f, "!{}{}", column_letters(column), u64::from(row) + 1),
            None => Ok(()),
        }
    }
}

fn column_letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        rest => format!("{}{last}", column_letters(rest - 1)),
    }
}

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
    pub(crate) severity: Severity,
    pub(crate) at: Location,
    pub(crate) message: String,
    /// The cell's text, and the bytes of it to underline.
    pub(crate) quote: Option<(String, std::ops::Range<usize>)>,
    pub(crate) help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(at: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, at, message: message.into(), quote: None, help: None }
    }

    pub(crate) fn warning(at: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(at, message) }
    }

    #[doc(hidden)]
    pub fn quote(self, text: &str) -> Self {
        self.quote_part(text, 0..text.len())
    }

    pub(crate) fn quote_part(self, text: &str, part: std::ops::Range<usize>) -> Self {
        Self { quote: Some((text.to_owned(), part)), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// What is wrong with some text, before it is known where the text came from.
#[doc(hidden)]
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
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        let count = &mut self.counts[diagnostic.severity as usize];
        *count += 1;
        if *count <= limits::DIAGNOSTICS {
            self.kept.push(diagnostic);
        }
    }

    /// Unlike `extend`, this counts those past the limit too.
    pub(crate) fn append(&mut self, other: Self) {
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
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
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
