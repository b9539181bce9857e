//! Prints diagnostics in the style of rustc.

use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Diagnostic, Diagnostics, Severity};

/// The characters of a long cell that are shown on each side of the fault, and of the fault itself.
const CONTEXT: usize = 60;

impl fmt::Display for Diagnostics {
    /// Each diagnostic once, in the order of the sheets, with an empty line between them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sorted: Vec<_> = self.iter().collect();
        sorted.sort_by(|a, b| (&a.at, &a.message).cmp(&(&b.at, &b.message)));
        sorted.dedup();
        for (index, diagnostic) in sorted.into_iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n" })?;
        }
        match self.counts.iter().sum::<usize>() - self.kept.len() {
            0 => Ok(()),
            more => writeln!(f, "\n... and {more} more"),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        writeln!(f, "{severity}: {}", one_line(&self.message))?;
        writeln!(f, " --> {}", one_line(&self.at.to_string()))?;
        if let Some((text, part)) = self.quote.as_ref().filter(|(text, _)| !text.is_empty()) {
            let [before, fault, after] = excerpt(text, part);
            writeln!(f, "  |\n  | {before}{fault}{after}")?;
            writeln!(f, "  | {}{}", " ".repeat(before.width()), "^".repeat(fault.width().max(1)))?;
        }
        match &self.help {
            Some(help) => writeln!(f, "  = help: {}", one_line(help)),
            None => Ok(()),
        }
    }
}

/// What comes before `part`, `part` itself and what follows, short enough for a terminal.
fn excerpt(text: &str, part: &Range<usize>) -> [String; 3] {
    let start = text.floor_char_boundary(part.start);
    let end = text.ceil_char_boundary(part.end).max(start);
    let before = match text[..start].char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", &text[cut..start]),
        None => text[..start].to_owned(),
    };
    let head = |text: &str| match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    };
    [before, head(&text[start..end]), head(&text[end..])].map(|it| one_line(&it))
}

/// A line break would end a `cargo:` directive, and an escape would drive the terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use crate::diagnostic::{Diagnostic, Diagnostics, Location};

    #[test]
    fn the_underline_counts_korean_as_two_columns() {
        let at = Location::file("Patterns.csv").with_cell(1, 27);
        let diagnostic = Diagnostic::error(at, "unknown name").quote_part("체력 <\n최대", 9..15).help("declare it");
        let expected =
            "error: unknown name\n --> Patterns.csv!AB2\n  |\n  | 체력 < 최대\n  |        ^^^^\n  = help: declare it\n";
        assert_eq!(diagnostic.to_string(), expected);
    }

    #[test]
    fn diagnostics_are_sorted_and_shown_once() {
        let mut diagnostics = Diagnostics::default();
        for row in [9, 1, 9] {
            diagnostics.push(Diagnostic::warning(Location::file("A.csv").with_cell(row, 0), "odd"));
        }
        assert_eq!(diagnostics.to_string(), "warning: odd\n --> A.csv!A2\n\nwarning: odd\n --> A.csv!A10\n");
    }
}
