//! `.xlsx` and `.xlsm` workbooks, read as a stream: a calamine range is as large as its farthest cell.

mod survey;

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxError, XlsxFormulaMetadata};

use self::survey::Survey;
use super::collector::{Collector, is_skipped};
use super::format::NumberFormat;
use super::{Cell, Input, Origin, damaged};
use crate::diagnostic::Problem;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(input: &Input, collector: &mut Collector) -> Result<(), Problem> {
    let Survey { has_merges, awaits_calculation } = survey::take(input.bytes)?;
    let mut workbook = Workbook::new(Cursor::new(input.bytes)).map_err(damaged)?;
    let tabs = workbook.sheets_metadata().to_vec();
    for tab in tabs.iter().filter(|tab| tab.typ == SheetType::WorkSheet && !is_skipped(&tab.name)) {
        collector.start_tab(&tab.name);
        read_cells(&mut workbook, &tab.name, awaits_calculation, collector)?;
        let merges =
            if has_merges { workbook.merge_cells_by_sheet_name(&tab.name).map_err(damaged)? } else { Vec::new() };
        collector.end_tab(&tab.name, &merges.iter().map(|range| (range.start, range.end)).collect::<Vec<_>>())?;
    }
    Ok(())
}

fn read_cells(
    workbook: &mut Workbook,
    tab: &str,
    awaits_calculation: bool,
    collector: &mut Collector,
) -> Result<(), Problem> {
    let formats = formats(workbook, tab).map_err(damaged)?;
    let mut cells = workbook.worksheet_cells_reader(tab).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let has_no_result = cell.value == DataRef::Empty || (awaits_calculation && cell.value == DataRef::Float(0.0));
        collector.push(match cell.formula.filter(|_| has_no_result) {
            Some(XlsxFormulaMetadata::Normal { formula }) => {
                Cell::new(cell.pos, &format!("={formula}"), Origin::Uncalculated)
            }
            Some(_) => Cell::new(cell.pos, "=", Origin::Uncalculated),
            None => Cell::stored(cell.pos, cell.value, formats.get(&cell.pos)),
        })?;
    }
    Ok(())
}

/// The formats of the numbers. It takes a pass of its own, as calamine gives a cell's formula or its style.
fn formats(workbook: &mut Workbook, tab: &str) -> Result<HashMap<(u32, u32), NumberFormat>, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(tab)?;
    let styles = cells.styles().iter().map(|style| NumberFormat::of_code(&style.number_format.as_ref()?.format_code));
    let styles: Vec<_> = styles.collect();
    let mut found = HashMap::new();
    if styles.iter().any(Option::is_some) {
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            if let (DataRef::Float(_), Some(Some(format))) = (cell.get_value(), styles.get(style)) {
                found.insert(cell.get_position(), format.clone());
            }
        }
    }
    Ok(found)
}
