//! CSV and TSV files.

use csv::StringRecord;

use super::collector::{Collector, is_skipped};
use super::encoding::decode_sheet;
use super::separator::{ROW_ALLOWANCE, Separator, reader};
use super::{Cell, Input};
use crate::diagnostic::Problem;
use crate::limits;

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

    let text;
    (text, collector.warning) = decode_sheet(input.bytes, input.encoding)?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Excel takes a first line of `sep=;` as an instruction, and doesn't number it.
    let text = text
        .split_once('\n')
        .filter(|(first, _)| first.len() == 5 && first.starts_with("sep="))
        .map_or(&*text, |it| it.1);
    let separator = Separator::find(text, separators, input.likeness);
    let unpadded = separator.is_padded.then(|| separator.unpad(text));
    let text = unpadded.as_deref().unwrap_or(text);
    collector.separator = Some(separator.byte);

    let (mut reader, mut width) = (reader(text, separator.byte), None);
    let (mut record, mut row, mut start) = (StringRecord::new(), 0, 0);
    loop {
        reader.get_mut().set_limit(ROW_ALLOWANCE);
        let found = reader.read_record(&mut record);
        let end = reader.position().byte() as usize;
        // `csv` skips the blank lines before a record, and a spreadsheet numbers them.
        let blank_lines = text.as_bytes()[start..end].iter().take_while(|&&byte| byte == b'\n').count();
        (row, start) = (row + blank_lines as u32, start + blank_lines);
        if end - start > limits::ROW_BYTES || reader.get_ref().limit() == 0 {
            let message = format!("this row is longer than the limit of {} MiB", limits::ROW_BYTES >> 20);
            return Err(collector.blame((row, 0), Problem::new(message, "look for a quote in it that isn't closed")));
        }
        if !found.map_err(|error| Problem::new(error.to_string(), "save the file again"))? {
            return collector.end_tab(name, &[]);
        }
        if let Some(column) = misquoted(&text[start..end], &record) {
            let help = r#"end the cell with a quote too, and double each quote inside it: """Big"" Ogre""#;
            let problem = Problem::new("this cell's opening quote isn't closed at its end", help);
            return Err(collector.blame((row, column), problem));
        }
        collector.is_ragged |= record.len() > 1 && *width.get_or_insert(record.len()) != record.len();
        // Text that was copied from a chat may come with its code fence.
        let is_fence = record.len() == 1 && record[0].starts_with("```");
        for (column, field) in (0..).zip(&record).filter(|(_, field)| !field.is_empty() && !is_fence) {
            collector.push(Cell::typed((row, column), field))?;
        }
        (row, start) = (row + 1, end);
    }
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
