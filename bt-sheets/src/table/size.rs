//! The limits on a table, which may be far larger than its files once its tabs are merged and its defaults filled in.

use super::rows::Tab;
use super::{CellType, Table};
use crate::diagnostic::Problem;
use crate::limits;

pub fn check(table: &Table, tabs: &[Tab]) -> Result<(), Problem> {
    let (mut cells, mut bytes, mut items, mut listed) = (0, 0, 0, 0);
    for Tab { layout, .. } in tabs {
        let rows = layout.body.len() as u64;
        cells += (rows + 1) * table.columns.len() as u64;
        for [length, commas] in layout.fields.iter().map(|field| field.default_size) {
            (bytes, items) = (bytes + rows * length, items + rows * commas);
        }
        // The reader of the file has counted the commas, and knows no other separator.
        for field in layout.fields.iter().filter(|field| matches!(field.column.ty, CellType::List(_))) {
            let Some(separator) = field.separator.as_deref().filter(|&it| it != ",") else { continue };
            let texts = layout.body.iter().flat_map(|row| field.cells(row)).map(|cell| &cell.text);
            let count = |text: &str| {
                if separator.trim().is_empty() {
                    text.split_whitespace().count()
                } else {
                    text.matches(separator).count()
                }
            };
            listed += texts.map(|text| count(text) as u64).sum::<u64>();
        }
    }
    let name = &table.name;
    if cells > limits::CELLS {
        let message = format!("the tabs of `{name}` together are past the limit of {} cells", limits::CELLS);
        return Err(Problem::new(message, "move extra columns to a table of their own, and `ref` it"));
    }
    if listed > limits::LIST_ITEMS {
        return Err(Problem::new(
            format!("`{name}` is past the limit of {} list items", limits::LIST_ITEMS),
            "split it",
        ));
    }
    if bytes > limits::UNPACKED_BYTES || items > limits::LIST_ITEMS {
        let limit = format!("{} MiB or that of {} list items", limits::UNPACKED_BYTES >> 20, limits::LIST_ITEMS);
        let message = format!("the defaults of `{name}`, once in every row, are past the limit of {limit}");
        return Err(Problem::new(message, "shorten them, or make their columns `optional` instead"));
    }
    Ok(())
}
