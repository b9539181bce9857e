//! Where in the sheets something was typed.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use core::fmt;

use serde::{Deserialize, Serialize};

/// A file, tab or cell. It prints as `Boss.xlsx[Actions]!C4`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// Relative to the sheets folder, with `/` between its parts.
    pub file: Arc<str>,
    pub tab: Option<Arc<str>>,
    /// Row and column, from 0.
    pub cell: Option<(u32, u32)>,
}

impl Location {
    pub fn file(file: &str) -> Self {
        Self { file: file.into(), tab: None, cell: None }
    }

    pub fn with_cell(&self, row: u32, column: u32) -> Self {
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
