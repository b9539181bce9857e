//! What is wrong with a part of a cell, before it is tied to the cell's address.

use crate::diagnostic::{Diagnostic, Diagnostics, Location, Problem};

/// Bytes of a cell's text.
pub(crate) type Span = std::ops::Range<usize>;

/// An error with no faults means that the cause has been reported at another cell.
pub(crate) type Checked<T> = Result<T, Vec<Fault>>;

/// Each report quotes the whole cell, so a cell full of faults must not be reported in full.
const REPORTS_PER_CELL: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    span: Span,
    message: String,
    help: Option<String>,
    /// Whether the text is a slip of the finger away from being right.
    pub near_miss: bool,
    /// Whether an error that has been reported may be its cause.
    pub follows_on: bool,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, near_miss: false, follows_on: false }
    }

    pub fn of(problem: Problem, span: Span) -> Self {
        Self::new(span, problem.message).help(problem.help)
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the `nearest` name in place of `typed`, if there is one, instead of any other help.
    pub fn suggest(self, typed: &str, nearest: Option<&str>) -> Self {
        let Some(nearest) = nearest else { return self };
        let slips = strsim::osa_distance(&typed.to_lowercase(), &nearest.to_lowercase());
        let near_miss = slips <= typed.chars().count().div_ceil(4);
        Self { near_miss, ..self.help(format!("did you mean `{nearest}`?")) }
    }

    pub fn report(faults: Vec<Self>, text: &str, at: &Location, diagnostics: &mut Diagnostics) {
        for Self { span, message, help, .. } in faults.into_iter().filter(|it| !it.follows_on).take(REPORTS_PER_CELL) {
            diagnostics.push(Diagnostic { help, ..Diagnostic::error(at.clone(), message).quote_part(text, span) });
        }
    }

    /// Every value, or every fault.
    pub fn gather<T>(results: impl IntoIterator<Item = Checked<T>>) -> Checked<Vec<T>> {
        let mut values = Vec::new();
        let mut faults: Option<Vec<Self>> = None;
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(more) => faults.get_or_insert_default().extend(more),
            }
        }
        faults.map_or(Ok(values), Err)
    }

    /// Both values, or the faults of both.
    pub fn both<A, B>(a: Checked<A>, b: Checked<B>) -> Checked<(A, B)> {
        match (a, b) {
            (Ok(a), Ok(b)) => Ok((a, b)),
            (a, b) => Err(a.err().into_iter().chain(b.err()).flatten().collect()),
        }
    }
}

impl From<Fault> for Vec<Fault> {
    fn from(fault: Fault) -> Self {
        vec![fault]
    }
}
