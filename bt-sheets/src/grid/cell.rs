//! A cell as text, whatever the spreadsheet stored.

use std::sync::Arc;

use calamine::{Data, DataRef};
use unicode_normalization::UnicodeNormalization;

use super::format::{NumberFormat, Pattern};
use crate::diagnostic::Problem;

/// A filled cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From 0.
    pub row: u32,
    /// From 0.
    pub column: u32,
    /// As typed. A stored number is its shortest text, such as `0.8` or `30%`, and a bool is `TRUE` or `FALSE`.
    pub text: Box<str>,
    pub(crate) origin: Origin,
    /// How a stored number is shown, where that says more than its digits.
    pub(crate) pattern: Option<Arc<Pattern>>,
    /// Whether it is in a merged range, and not in its first row.
    pub(crate) repeats_above: bool,
    /// Whether it is in a merged range, and not in its first column.
    pub(crate) repeats_left: bool,
}

/// What the spreadsheet held, where that says more than the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Typed,
    /// A whole number past 2^53, whose last digits are lost.
    Rounded,
    Date,
    Error,
    /// A formula with no stored result.
    Uncalculated,
}

/// How Excel, Google Sheets and LibreOffice write error values, into text files too.
const ERROR_VALUES: [&str; 16] = [
    "#BLOCKED!",
    "#BUSY!",
    "#CALC!",
    "#CONNECT!",
    "#DIV/0!",
    "#ERROR!",
    "#FIELD!",
    "#GETTING_DATA",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#SPILL!",
    "#UNKNOWN!",
    "#VALUE!",
];

impl Cell {
    pub(crate) fn new((row, column): (u32, u32), text: &str, origin: Origin) -> Self {
        Self { row, column, text: text.into(), origin, pattern: None, repeats_above: false, repeats_left: false }
    }

    pub(crate) fn typed(position: (u32, u32), text: &str) -> Self {
        if text.starts_with('#') && ERROR_VALUES.contains(&text) {
            Self::new(position, text, Origin::Error)
        } else if text.contains(depends_on_the_system) {
            Self::new(position, &text.replace("\r\n", "\n").nfc().collect::<String>(), Origin::Typed)
        } else {
            Self::new(position, text, Origin::Typed)
        }
    }

    pub(super) fn number(position: (u32, u32), number: f64, format: Option<&NumberFormat>) -> Self {
        const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
        let (shown, unit) =
            if format == Some(&NumberFormat::Percentage) { (number * 100.0, "%") } else { (number, "") };
        // Adding zero turns -0 into 0.
        let rounded = if shown.fract() == 0.0 { shown + 0.0 } else { format!("{shown:.14e}").parse().unwrap_or(shown) };
        let origin = if number.abs() > LARGEST_EXACT { Origin::Rounded } else { Origin::Typed };
        let pattern = if let Some(NumberFormat::Pattern(pattern)) = format { Some(pattern.clone()) } else { None };
        Self { pattern, ..Self::new(position, &format!("{rounded}{unit}"), origin) }
    }

    pub(super) fn bool(position: (u32, u32), truth: bool) -> Self {
        Self::new(position, if truth { "TRUE" } else { "FALSE" }, Origin::Typed)
    }

    pub(super) fn stored(position: (u32, u32), value: DataRef, format: Option<&NumberFormat>) -> Self {
        match value {
            DataRef::Empty => Self::typed(position, ""),
            DataRef::SharedString(text) => Self::typed(position, text),
            other => Self::from_data(position, &other.into(), format),
        }
    }

    pub(super) fn from_data(position: (u32, u32), value: &Data, format: Option<&NumberFormat>) -> Self {
        match value {
            Data::Empty => Self::typed(position, ""),
            Data::String(text) => Self::typed(position, text),
            Data::Int(number) => Self::number(position, *number as f64, format),
            Data::Float(number) => Self::number(position, *number, format),
            Data::Bool(truth) => Self::bool(position, *truth),
            Data::Error(error) => Self::new(position, &error.to_string(), Origin::Error),
            Data::DateTimeIso(text) | Data::DurationIso(text) => Self::new(position, text, Origin::Date),
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                let hours = if date.is_duration() { (date.as_f64() * 24.0 + 1e-9) as u32 } else { hour.into() };
                let (day, time) =
                    (format!("{year}-{month:02}-{day:02}"), format!("{hours:02}:{minute:02}:{second:02}"));
                let text = match date.as_f64() {
                    days if date.is_duration() || days < 1.0 => time,
                    days if days.fract() == 0.0 => day,
                    _ => format!("{day} {time}"),
                };
                Self::new(position, &text, Origin::Date)
            }
        }
    }

    /// Whether it holds only white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Whether it starts with `#` and is no error value.
    pub fn is_comment(&self) -> bool {
        self.origin == Origin::Typed && self.text.trim_start().starts_with('#')
    }

    /// Its text, unless the spreadsheet has lost what was typed.
    pub fn intact(&self) -> Result<&str, Problem> {
        let (message, help) = match self.origin {
            Origin::Typed => return Ok(&self.text),
            Origin::Rounded => (
                "this number is past 2^53, so the spreadsheet has lost its last digits",
                "format the cell as text, and type the number again",
            ),
            Origin::Date => {
                ("the spreadsheet turned this cell into a date or a time", "format the cell as text, and type it again")
            }
            Origin::Error => ("this cell holds an error value", "fix its formula, or type a value"),
            Origin::Uncalculated => (
                "this formula has no stored result",
                "open the workbook in a spreadsheet and save it, which calculates the formula",
            ),
        };
        Err(Problem::new(message, help))
    }
}

/// Windows ends lines with `\r`, and text from macOS may have accents, and the letters of a Korean syllable, apart.
fn depends_on_the_system(letter: char) -> bool {
    matches!(letter, '\r' | '\u{300}'..='\u{36F}' | '\u{1100}'..='\u{11FF}' | '\u{3099}'..='\u{309A}')
}
