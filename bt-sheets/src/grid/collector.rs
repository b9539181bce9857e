//! Gathers the cells of one file into grids, within the limits.

use std::mem;

use super::{Cell, Grid};
use crate::diagnostic::{Diagnostics, Location, Problem};
use crate::limits;

/// The first and the last cell of a merged range.
pub(super) type Merge = ((u32, u32), (u32, u32));

pub(super) struct Collector {
    /// The workbook's name, for the tabs to come.
    pub book: Option<String>,
    /// What the tabs to come are told of their text file.
    pub separator: Option<u8>,
    pub is_ragged: bool,
    pub warning: Option<Problem>,
    /// Where reading has got to.
    at: Location,
    grids: Vec<Grid>,
    /// The tab being read, and the rows and columns from A1 that it spans.
    cells: Vec<Cell>,
    extent: (u64, u64),
    /// What the tabs before it span.
    earlier_cells: u64,
    /// Cells that were written, which is more than the extent only in a file that writes one twice.
    written_cells: u64,
    text_bytes: u64,
    commas: u64,
}

/// Whether a tab is left unread.
pub(super) fn is_skipped(tab: &str) -> bool {
    tab.trim_start().starts_with(['#', '@'])
}

impl Collector {
    pub fn new(file: Location, stem: &str) -> Self {
        Self {
            book: Some(stem.to_owned()),
            separator: None,
            is_ragged: false,
            warning: None,
            at: file,
            grids: Vec::new(),
            cells: Vec::new(),
            extent: (0, 0),
            earlier_cells: 0,
            written_cells: 0,
            text_bytes: 0,
            commas: 0,
        }
    }

    /// Another for the same file, to try the limits with.
    pub fn fresh(&self) -> Self {
        Self::new(self.at.clone(), "")
    }

    pub fn start_tab(&mut self, name: &str) {
        self.at.tab = Some(name.into());
    }

    /// Blames a cell for the problem that ends reading.
    pub fn blame(&mut self, position: (u32, u32), problem: Problem) -> Problem {
        self.at.cell = Some(position);
        problem
    }

    /// Refuses a tab that has a filled cell here, if that makes the file too large.
    pub fn reach(&mut self, (row, column): (u32, u32)) -> Result<(), Problem> {
        self.extent = (self.extent.0.max(u64::from(row) + 1), self.extent.1.max(u64::from(column) + 1));
        let spanned = self.extent.0.saturating_mul(self.extent.1).saturating_add(self.earlier_cells);
        if spanned.max(self.written_cells) > limits::CELLS {
            let message = format!("this cell takes the file past the limit of {} cells", limits::CELLS);
            let help = "a tab counts from A1 to its last filled row and column: clear stray cells, or split the file";
            return Err(self.blame((row, column), Problem::new(message, help)));
        }
        Ok(())
    }

    pub fn push(&mut self, cell: Cell) -> Result<(), Problem> {
        if cell.text.is_empty() {
            return Ok(());
        }
        self.written_cells += 1;
        self.text_bytes += (cell.text.len() + cell.pattern.as_ref().map_or(0, |pattern| pattern.length())) as u64;
        self.reach((cell.row, cell.column))?;
        if self.text_bytes > limits::UNPACKED_BYTES {
            return Err(super::archive::too_large());
        }
        if memchr::memchr2(b',', b'\n', cell.text.as_bytes()).is_some() {
            self.commas += memchr::memchr2_iter(b',', b'\n', cell.text.as_bytes()).count() as u64;
        }
        if self.commas > limits::LIST_ITEMS {
            let message = format!("this cell takes the file past the limit of {} list items", limits::LIST_ITEMS);
            return Err(self.blame((cell.row, cell.column), Problem::new(message, "split the file")));
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Writes a cell into every position up to `last`.
    pub fn fill(&mut self, cell: &Cell, last: (u32, u32)) -> Result<(), Problem> {
        self.reach(last)?;
        for row in cell.row..=last.0 {
            (cell.column..=last.1).try_for_each(|column| self.push(Cell { row, column, ..cell.clone() }))?;
        }
        Ok(())
    }

    pub fn end_tab(&mut self, name: &str, merges: &[Merge]) -> Result<(), Problem> {
        self.sort();
        self.spread(merges)?;
        self.earlier_cells += self.extent.0 * self.extent.1;
        self.extent = (0, 0);
        let cells = mem::take(&mut self.cells);
        if !cells.iter().all(Cell::is_blank) {
            self.grids.push(Grid {
                book: self.book.clone(),
                name: name.trim().to_owned(),
                at: self.at.clone(),
                cells,
                separator: self.separator,
                is_ragged: self.is_ragged,
                is_transposed: false,
            });
        }
        self.at.tab = None;
        Ok(())
    }

    /// Gives every cell of a merged range the range's value. Past the filled rows and columns, a range adds nothing.
    fn spread(&mut self, merges: &[Merge]) -> Result<(), Problem> {
        let filled = self.cells.len();
        for &(first, last) in merges {
            if let Ok(index) = self.cells[..filled].binary_search_by_key(&first, |cell| (cell.row, cell.column)) {
                let last = (last.0.min(self.extent.0 as u32 - 1), last.1.min(self.extent.1 as u32 - 1));
                let start = self.cells.len();
                self.fill(&self.cells[index].clone(), last)?;
                for cell in &mut self.cells[start..] {
                    (cell.repeats_above, cell.repeats_left) = (cell.row > first.0, cell.column > first.1);
                }
            }
        }
        // The first of two cells at one position stays, and a range may hide older values.
        self.cells.rotate_left(filled);
        self.sort();
        Ok(())
    }

    fn sort(&mut self) {
        if !self.cells.is_sorted_by(|a, b| a.row < b.row || (a.row == b.row && a.column < b.column)) {
            self.cells.sort_by_key(|cell| (cell.row, cell.column));
            self.cells.dedup_by_key(|cell| (cell.row, cell.column));
        }
    }

    pub fn position(self) -> Location {
        self.at
    }

    pub fn into_grids(self, diagnostics: &mut Diagnostics) -> Vec<Grid> {
        diagnostics.extend(self.warning.map(|problem| problem.warning_at(self.at)));
        self.grids
    }
}
