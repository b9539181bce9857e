//! CSV and TSV files.

use std::cmp::Reverse;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::collector::{Collector, is_skipped};
use super::{Cell, Input, decode};
use crate::diagnostic::Problem;

/// How many rows are searched for the header that shows the separator.
const HEADER_SEARCH_ROWS: usize = 200;

pub(super) fn read_csv(input: &Input, collector: &mut Collector) -> Result<(), Problem> {
    read(input, *b",;\t", collector)
}

pub(super) fn read_tsv(input: &Input, collector: &mut Collector) -> Result<(), Problem> {
    read(input, *b"\t,;", collector)
}

/// The first of `separators` is for a header of one column.
fn read(input: &Input, separators: [u8; 3], collector: &mut Collector) -> Result<(), Problem> {
    // Google Sheets calls a download `Book - Tab`.
    let (book, name) = input.stem.rsplit_once(" - ").map_or((None, input.stem), |(book, tab)| (Some(book), tab));
    collector.book = book.map(|book| book.trim().to_owned());
    if is_skipped(name) || is_skipped(input.stem) {
        return Ok(());
    }

    let text = decode(input.bytes, input.encoding)?.replace("\r\n", "\n").replace('\r', "\n");
    // Excel takes a first line of `sep=;` as an instruction, and doesn't number it.
    let text = text
        .split_once('\n')
        .filter(|(first, _)| first.len() == 5 && first.starts_with("sep="))
        .map_or(&*text, |it| it.1);
    let best_header = |&separator: &u8| {
        let records = reader(text, separator).into_records().take(HEADER_SEARCH_ROWS).flatten();
        Reverse(records.map(|record| record.iter().map(|it| u64::from((input.likeness)(it))).sum::<u64>()).max())
    };
    let separator = separators.into_iter().min_by_key(best_header).unwrap_or(separators[0]);

    let mut reader = reader(text, separator);
    let (mut record, mut row, mut start) = (StringRecord::new(), 0, 0);
    while reader.read_record(&mut record).map_err(|error| Problem::new(error.to_string(), "save the file again"))? {
        let end = reader.position().byte() as usize;
        // `csv` skips the blank lines before a record, and a spreadsheet numbers them.
        let raw = text[start..end].trim_start_matches('\n');
        row += (end - start - raw.len()) as u32;
        if let Some(column) = misquoted(raw, &record) {
            let help = r#"end the cell with a quote too, and double each quote inside it: """Big"" Ogre""#;
            return Err(
                collector.blame((row, column), Problem::new("this cell's opening quote isn't closed at its end", help))
            );
        }
        for (column, field) in (0..).zip(&record).filter(|(_, field)| !field.is_empty()) {
            collector.push(Cell::typed((row, column), field))?;
        }
        (row, start) = (row + 1, end);
    }
    collector.end_tab(name, &[])
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The column of a field with a stray quote. `csv` accepts any quoting, so the field would swallow the rows after it.
fn misquoted(mut raw: &str, record: &StringRecord) -> Option<u32> {
    if !raw.contains('"') {
        return None;
    }
    for (column, field) in (0..).zip(record) {
        let mut length = field.len();
        if raw.starts_with('"') {
            let quoted = |field: &str| format!("\"{}\"", field.replace('"', "\"\""));
            if !raw.starts_with(&quoted(field)) && !raw.starts_with(&quoted(field.trim_end_matches(' '))) {
                return Some(column);
            }
            length += field.matches('"').count() + 2;
        }
        raw = raw.get(length + 1..).unwrap_or_default();
    }
    None
}
