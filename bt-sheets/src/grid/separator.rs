//! What stands between the cells of a text file.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::HeadingLikeness;
use crate::limits;

/// How many rows and columns are searched for the header.
const HEADER_SEARCH: usize = 200;

/// A row that is less like a header than this may be data, such as `key:value`.
const SURE_LIKENESS: u64 = 1 << 5;

/// Room for the longest row, after the blank lines of a whole empty sheet.
pub const ROW_ALLOWANCE: u64 = 3 * limits::ROW_BYTES as u64;

#[derive(Clone, Copy)]
pub struct Separator {
    pub byte: u8,
    /// Whether the header has a space after each.
    pub is_padded: bool,
}

impl Separator {
    /// The one that gives the best header or, where none gives any, the most rows of one length.
    pub fn find(text: &str, candidates: [u8; 3], likeness: HeadingLikeness) -> Self {
        let judged = candidates.map(|byte| {
            let records: Vec<_> = reader(text, byte).into_records().take(HEADER_SEARCH).flatten().collect();
            let score = |record: &StringRecord| record.iter().take(HEADER_SEARCH).map(likeness).map(u64::from).sum();
            let (best, header): (u64, _) =
                records.iter().rev().map(|it| (score(it), Some(it))).max_by_key(|it| it.0).unwrap_or_default();
            let (rank, header) = if best >= SURE_LIKENESS {
                // `a;b : int` is as good a header whole as it is split.
                let place = header.and_then(|it| it.iter().take(HEADER_SEARCH).position(|field| likeness(field) > 1));
                ((best, place.unwrap_or(0), 0), header)
            } else {
                let (count, length) = commonest_length(&records);
                ((0, count, best), records.iter().find(|record| record.len() == length))
            };
            (Reverse(rank), Self { byte, is_padded: header.is_some_and(is_padded) })
        });
        judged.into_iter().min_by_key(|&(rank, _)| rank).map_or(judged[0].1, |(_, separator)| separator)
    }

    /// The text without the spaces around its cells, which would also keep a quote from opening a cell.
    pub fn unpad(self, text: &str) -> String {
        let (separator, mut plain) = (char::from(self.byte), String::with_capacity(text.len()));
        let mut rest = text;
        while !rest.is_empty() {
            rest = rest.trim_start_matches(' ');
            let mut quoted = 0;
            while rest[quoted..].starts_with('"') {
                quoted = rest[quoted + 1..].find('"').map_or(rest.len(), |close| quoted + close + 2);
            }
            let end = rest[quoted..].find([separator, '\n']).map_or(rest.len(), |end| quoted + end);
            let next = rest.len().min(end + 1);
            plain.extend([rest[..end].trim_end_matches(' '), &rest[end..next]]);
            rest = &rest[next..];
        }
        plain
    }
}

/// It stops after one row's allowance, unless that is renewed.
pub fn reader(text: &str, separator: u8) -> Reader<Take<&[u8]>> {
    let bytes = text.as_bytes().take(ROW_ALLOWANCE);
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(bytes)
}

/// How many records have the commonest length above 1, and that length.
fn commonest_length(records: &[StringRecord]) -> (usize, usize) {
    let mut counts = HashMap::new();
    for length in records.iter().map(StringRecord::len).filter(|&length| length > 1) {
        *counts.entry(length).or_insert(0) += 1;
    }
    counts.into_iter().map(|(length, count)| (count, length)).max().unwrap_or_default()
}

fn is_padded(header: &StringRecord) -> bool {
    let mut later = header.iter().skip(1).filter(|field| !field.is_empty()).peekable();
    later.peek().is_some() && later.all(|field| field.starts_with(' '))
}
