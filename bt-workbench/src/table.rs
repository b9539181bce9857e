//! Tables and text for a terminal or a spreadsheet.

use std::io::{self, Write};
use std::path::Path;

use bt_rules::timing::Speed;
use unicode_width::UnicodeWidthStr;

/// The width and alignment of each column. Korean letters count as two.
pub struct Columns(Vec<(usize, Align)>);

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

impl Columns {
    /// Columns as wide as their headings.
    pub fn new(headings: &[(&str, Align)]) -> Self {
        Self(headings.iter().map(|&(heading, align)| (heading.width(), align)).collect())
    }

    pub fn make_room(&mut self, column: usize, text: &str) {
        self.0[column].0 = self.0[column].0.max(text.width());
    }

    pub fn write(&self, out: &mut dyn Write, cells: &[impl AsRef<str>]) -> io::Result<()> {
        let padded = cells.iter().zip(&self.0).filter(|(_, (width, _))| *width > 0).map(|(cell, &(width, align))| {
            let text = plain(cell.as_ref());
            let padding = " ".repeat(width.saturating_sub(text.width()));
            match align {
                Align::Left => text + &padding,
                Align::Right => padding + &text,
            }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())
    }
}

/// Rows that are written together, in columns as wide as they need.
pub struct Table {
    columns: Columns,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: &[(&str, Align)]) -> Self {
        Self { columns: Columns::new(headings), rows: vec![headings.iter().map(|&(it, _)| it.into()).collect()] }
    }

    pub fn push(&mut self, row: Vec<String>) {
        row.iter().enumerate().for_each(|(column, text)| self.columns.make_room(column, text));
        self.rows.push(row);
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| self.columns.write(out, row))
    }
}

/// "1 fight" or "2 fights".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text from a sheet on one line, with nothing that would drive the terminal.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// To two decimal places, without trailing zeros.
pub fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Text that no spreadsheet takes for a formula.
pub fn inert(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { format!("'{text}") } else { text.into() }
}

/// Short rows are filled up with empty cells.
pub fn write_csv(headings: &[impl AsRef<[u8]>], rows: Vec<Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let (mut csv, width) = (csv::Writer::from_writer(Vec::new()), headings.len());
    csv.write_record(headings)?;
    for mut row in rows {
        row.resize(width, String::new());
        csv.write_record(row)?;
    }
    let text = csv.into_inner().map_err(|error| error.into_error())?;
    // Without a byte order mark, Excel reads Korean names in the system's code page.
    if !text.is_ascii() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(&text)
}

/// " at 150% speed", or nothing for the normal one.
pub fn at_speed(speed: Speed) -> String {
    if speed == Speed::NORMAL { String::new() } else { format!(" at {}% speed", speed.percent()) }
}

/// A path as one would type it in the current folder.
pub fn as_argument(file: &Path) -> String {
    let [here, whole] = [Path::new("."), file].map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
    let relative = whole.strip_prefix(here).ok().filter(|it| !it.as_os_str().is_empty());
    let path = relative.unwrap_or(file).display().to_string();
    if path.contains([' ', '(', '&']) { format!("\"{path}\"") } else { path }
}
