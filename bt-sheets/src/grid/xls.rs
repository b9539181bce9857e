//! `.xls` workbooks. Record numbers and layouts are those of Microsoft's MS-XLS specification.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use calamine::{Reader, SheetType, Xls};

use super::collector::{Collector, is_skipped};
use super::format::NumberFormat;
use super::{Cell, Input, damaged};
use crate::diagnostic::Problem;

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000A;
const BOUND_SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041E;
const XF: u16 = 0x00E0;
const MUL_RK: u16 = 0x00BD;
/// Formula, RString, LabelSst, Number, Label, BoolErr and RK, which all start with a row, a column and a style.
const CELLS: [u16; 7] = [0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
const BUILT_IN_PERCENT_FORMATS: [u16; 2] = [9, 10];

type Formats = HashMap<(u32, u32), NumberFormat>;

pub(super) fn read(input: &Input, collector: &mut Collector) -> Result<(), Problem> {
    let formats = survey(&workbook_stream(input.bytes).map_err(damaged)?, collector)?;
    let mut workbook = Xls::new(Cursor::new(input.bytes)).map_err(damaged)?;
    for (tab, formats) in workbook.sheets_metadata().to_vec().iter().zip(formats) {
        if tab.typ != SheetType::WorkSheet || is_skipped(&tab.name) {
            continue;
        }
        collector.start_tab(&tab.name);
        let range = workbook.worksheet_range(&tab.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let position = (top + row as u32, left + column as u32);
            collector.push(Cell::from_data(position, value, formats.get(&position)))?;
        }
        let merges = workbook.merge_cells_by_sheet_name(&tab.name).map_err(damaged)?;
        collector.end_tab(&tab.name, &merges.iter().map(|range| (range.start, range.end)).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn workbook_stream(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name)?.read_to_end(&mut stream)?;
    Ok(stream)
}

/// The formats of each tab's cells, which calamine doesn't tell. It also applies the limit on cells,
/// since calamine lays out every tab in full as soon as it opens the workbook.
fn survey(stream: &[u8], collector: &mut Collector) -> Result<Vec<Formats>, Problem> {
    let mut formats: HashMap<_, _> =
        BUILT_IN_PERCENT_FORMATS.map(|format| (format, Some(NumberFormat::Percentage))).into();
    let (mut styles, mut tabs) = (Vec::new(), Vec::new());
    for (kind, data) in records(stream) {
        match kind {
            FORMAT => drop(formats.insert(word(data, 0), NumberFormat::of_code(&format_code(data)))),
            XF => styles.push(word(data, 2)),
            BOUND_SHEET => tabs.push(usize::from(word(data, 0)) | usize::from(word(data, 2)) << 16),
            _ => {}
        }
    }
    let format_of = |style: u16| formats.get(styles.get(usize::from(style))?)?.clone();

    let mut extents = collector.fresh();
    let survey_tab = |start: usize| {
        let mut found = Formats::new();
        for (kind, data) in records(stream.get(start..).unwrap_or_default()) {
            let count = if kind == MUL_RK { data.len().saturating_sub(6) / 6 } else { CELLS.contains(&kind).into() };
            // calamine panics where a run of numbers ends before it starts, or spans every column.
            if kind == MUL_RK && !(word(data, 2)..u16::MAX).contains(&word(data, data.len().saturating_sub(2))) {
                return Err(damaged("a run of numbers has impossible columns"));
            }
            for index in 0..count {
                let position = (word(data, 0).into(), u32::from(word(data, 2)) + index as u32);
                extents.reach(position).map_err(|problem| collector.blame(position, problem))?;
                found.extend(format_of(word(data, 4 + 6 * index)).map(|format| (position, format)));
            }
        }
        extents.end_tab("", &[]).map(|()| found)
    };
    tabs.into_iter().map(survey_tab).collect()
}

/// Its letters have one byte or two, as a flag says.
fn format_code(record: &[u8]) -> String {
    let letters = record.get(5..).unwrap_or_default();
    match record.get(4).is_some_and(|flags| flags & 1 == 1) {
        true => encoding_rs::UTF_16LE.decode_without_bom_handling(letters).0.into_owned(),
        false => encoding_rs::mem::decode_latin1(letters).into_owned(),
    }
}

/// The kind and data of each record of the substream that starts here, without those of charts inside it.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let kind = word(stream, 0);
            let data;
            (data, stream) = stream.get(4..)?.split_at_checked(word(stream, 2).into())?;
            match kind {
                BOF => depth += 1,
                EOF if depth <= 1 => return None,
                EOF => depth -= 1,
                _ if depth <= 1 => return Some((kind, data)),
                _ => {}
            }
        }
    })
}

fn word(data: &[u8], at: usize) -> u16 {
    data.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u16::from_le_bytes(*bytes))
}
