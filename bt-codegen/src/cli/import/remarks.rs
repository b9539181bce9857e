//! Errors and warnings, each with its file and line.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: Rc<str>,
    /// `None` for the whole file.
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct Remarks(Vec<Remark>);

struct Remark {
    is_error: bool,
    at: Place,
    message: String,
}

impl Remarks {
    pub fn error(&mut self, at: &Place, message: impl Into<String>) {
        self.0.push(Remark { is_error: true, at: at.clone(), message: message.into() });
    }

    pub fn warning(&mut self, at: &Place, message: impl Into<String>) {
        self.0.push(Remark { is_error: false, at: at.clone(), message: message.into() });
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|remark| remark.is_error)
    }

    /// In the order of the files' lines.
    pub fn sorted(mut self) -> impl Iterator<Item = impl fmt::Display> {
        self.0.sort_by(|a, b| a.at.cmp(&b.at));
        self.0.into_iter()
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_error { "error" } else { "warning" };
        let line = self.at.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{level}: {}{line}: {}", self.at.file, self.message)
    }
}
