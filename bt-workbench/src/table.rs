//! Columns for a terminal.

use std::io::{self, Write};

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
