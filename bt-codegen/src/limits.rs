//! The most that the sheets may hold. Input past a limit is refused before any work is spent on it.

/// The size of one file.
pub const FILE_BYTES: u64 = 64 << 20;

/// What one workbook may unpack to, and the text of its cells once repeated and merged ones are written out.
pub const UNPACKED_BYTES: u64 = 256 << 20;

/// The cells of one file or table, counting each tab from A1 to its last filled row and column.
pub const CELLS: u64 = 4_000_000;

/// Lists and tuples inside each other, in a column's type.
pub const TYPE_NESTING: usize = 8;
