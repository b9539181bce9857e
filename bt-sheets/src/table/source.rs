//! Where a table's cells were typed.

use super::{Row, Table};
use crate::diagnostic::Location;

/// A cell of one of a table's sources.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub source: usize,
    pub row: u32,
    pub column: u32,
}

/// One tab or text file.
#[derive(Debug)]
pub struct Source {
    pub tab: Location,
    pub header_row: u32,
    /// For each column of the table, its position in this tab.
    pub columns: Vec<Option<u32>>,
    /// The row under the header by column of the table, unless it is known to be data.
    pub(super) descriptions: Vec<(usize, String)>,
    /// Whether its rows are the spreadsheet's columns.
    pub(super) is_transposed: bool,
}

impl Source {
    fn location(&self, row: u32, column: u32) -> Location {
        if self.is_transposed { self.tab.with_cell(column, row) } else { self.tab.with_cell(row, column) }
    }
}

impl Table {
    /// Where a column's header is, in the first tab that has it.
    pub fn header(&self, column: usize) -> Location {
        let cell = |source: &Source| Some(source.location(source.header_row, (*source.columns.get(column)?)?));
        self.sources.iter().find_map(cell).unwrap_or_else(|| self.sources[0].tab.clone())
    }

    /// Where a cell was typed, which may be in its row's base. Where the row's tab lacks the column, it is the row's
    /// first cell.
    pub fn location(&self, row: &Row, column: usize) -> Location {
        let Place { source, row, column } = self.place(row, column);
        self.sources[source].location(row, column)
    }

    /// The same for an item of a list of references, which may have a cell of its own.
    pub(super) fn item_location(&self, row: &Row, column: usize, item: usize) -> Location {
        let own = row.items.get(row.items.partition_point(|it| it.0 < column) + item).filter(|it| it.0 == column);
        own.map_or_else(|| self.location(row, column), |it| self.sources[row.source].location(row.number, it.1))
    }

    pub(super) fn place(&self, row: &Row, column: usize) -> Place {
        if let Ok(found) = row.elsewhere.binary_search_by_key(&column, |&(column, _)| column) {
            return row.elsewhere[found].1;
        }
        let source = &self.sources[row.source];
        let first = || source.columns.iter().flatten().min().copied();
        Place { source: row.source, row: row.number, column: source.columns[column].or_else(first).unwrap_or(0) }
    }
}
