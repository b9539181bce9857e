//! The limits on a table, which may be far larger than its files once its tabs are merged and its defaults filled in.

use super::Table;
use super::rows::Tab;
use crate::diagnostic::Problem;
use crate::limits;

pub fn check(table: &Table, tabs: &[Tab]) -> Result<(), Problem> {
    let (mut cells, mut bytes, mut items) = (0, 0, 0);
    for Tab { layout, .. } in tabs {
        let rows = layout.body().count() as u64;
        cells += (rows + 1) * table.columns.len() as u64;
        for [length, commas] in layout.fields.iter().map(|field| field.default_size) {
            (bytes, items) = (bytes + rows * length, items + rows * commas);
        }
    }
    let name = &table.name;
    if cells > limits::CELLS {
        let message = format!("the tabs of `{name}` together are past the limit of {} cells", limits::CELLS);
        return Err(Problem::new(message, "move extra columns to a table of their own, and `ref` it"));
    }
    if bytes > limits::UNPACKED_BYTES || items > limits::LIST_ITEMS {
        let limit = format!("{} MiB or that of {} list items", limits::UNPACKED_BYTES >> 20, limits::LIST_ITEMS);
        let message = format!("the defaults of `{name}`, once in every row, are past the limit of {limit}");
        return Err(Problem::new(message, "shorten them, or make their columns `optional` instead"));
    }
    Ok(())
}
