//! A cell as text, whatever the spreadsheet stored.

use calamine::{Data, DataRef};
use unicode_normalization::UnicodeNormalization;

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
        Self { row, column, text: text.into(), origin }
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

    pub(super) fn number(position: (u32, u32), number: f64, is_percentage: bool) -> Self {
        const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
        let (shown, unit) = if is_percentage { (number * 100.0, "%") } else { (number, "") };
        // Adding zero turns -0 into 0.
        let rounded = if shown.fract() == 0.0 { shown + 0.0 } else { format!("{shown:.14e}").parse().unwrap_or(shown) };
        let origin = if number.abs() > LARGEST_EXACT { Origin::Rounded } else { Origin::Typed };
        Self::new(position, &format!("{rounded}{unit}"), origin)
    }

    pub(super) fn bool(position: (u32, u32), truth: bool) -> Self {
        Self::new(position, if truth { "TRUE" } else { "FALSE" }, Origin::Typed)
    }

    pub(super) fn stored(position: (u32, u32), value: DataRef, is_percentage: bool) -> Self {
        match value {
            DataRef::Empty => Self::typed(position, ""),
            DataRef::SharedString(text) => Self::typed(position, text),
            other => Self::from_data(position, &other.into(), is_percentage),
        }
    }

    pub(super) fn from_data(position: (u32, u32), value: &Data, is_percentage: bool) -> Self {
        match value {
            Data::Empty => Self::typed(position, ""),
            Data::String(text) => Self::typed(position, text),
            Data::Int(number) => Self::number(position, *number as f64, is_percentage),
            Data::Float(number) => Self::number(position, *number, is_percentage),
            Data::Bool(truth) => Self::bool(position, *truth),
            Data::Error(error) => Self::new(position, &error.to_string(), Origin::Error),
            Data::DateTimeIso(text) | Data::DurationIso(text) => Self::new(position, text, Origin::Date),
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
                let is_time = date.is_duration() || date.as_f64() < 1.0;
                let text = if is_time { format!("{hour}:{minute:02}") } else { format!("{year}-{month:02}-{day:02}") };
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

/// Whether a number format shows hundredths. A `%` in quotes or after `\`, `_` or `*` is only a character.
pub(super) fn is_percent_format(code: &str) -> bool {
    let has_sign = |part: &str| part.match_indices('%').any(|(at, _)| !part[..at].ends_with(['\\', '_', '*']));
    code.split('"').step_by(2).any(has_sign)
}
