//! The most that the sheets may hold. Input past a limit is refused before any work is spent on it.

/// The size of one file.
pub const FILE_BYTES: u64 = 64 << 20;

/// What one workbook may unpack to, and the text of its cells once repeated and merged ones are written out.
pub const UNPACKED_BYTES: u64 = 256 << 20;

/// The cells of one file or table, counting each tab from A1 to its last filled row and column.
pub const CELLS: u64 = 4_000_000;

/// The items of all lists and vectors in one file, counted as the separators in its cells.
pub const LIST_ITEMS: u64 = 8_000_000;

/// The XML tags that define the formats of an `.xlsx` workbook. Excel stops at 65,490 formats.
pub const STYLE_TAGS: u64 = 1_000_000;

/// The characters of a header cell, which messages and defaults repeat for each row.
pub const HEADING: usize = 1_000;

/// The characters of the key of a row that defines behavior, which the rows of a tree repeat.
pub const NAME: usize = 200;

/// One row of a text file, which is held whole before its cells can be counted.
pub const ROW_BYTES: usize = 1 << 20;

/// The errors that one run shows, and likewise the warnings. The rest are only counted.
pub const DIAGNOSTICS: usize = 10_000;

/// The columns of a key. Rust compares no longer tuple.
pub const KEY_COLUMNS: usize = 12;

/// Lists and tuples inside each other, in a column's type.
pub const TYPE_NESTING: usize = 8;

/// Brackets or operators inside each other in an expression, and levels below the root of a tree. Named conditions
/// and subtrees count as if written out, here and in [`NODES`].
pub const NESTING: usize = 64;

/// The nodes of a tree, and the terms of an expression.
pub const NODES: usize = 10_000;

/// The children of all the nodes on the way from a root to one leaf. Each can be a level of a nested type, and the
/// compiler's time grows with the square of that depth.
pub const BRANCHES: usize = 320;

/// The children of a node, and the steps of a pattern.
pub const CHILDREN: usize = 64;

/// The patterns of one tree.
pub const PATTERNS: usize = 256;

/// What one agent can emit in one tick.
pub const EVENTS_PER_TICK: u64 = 4_096;

/// The nodes that one agent can visit in one tick.
pub const VISITS_PER_TICK: u64 = 1_000_000;

/// The rows of `Monsters`.
pub const MONSTERS: usize = 65_535;

/// The rows of `Actions`.
pub const ACTIONS: usize = 65_535;

/// The different names of marks.
pub const MARKS: usize = 4_096;

/// The rows of `Blackboard`.
pub const VARIABLES: usize = 1_024;

/// The different names of flags, which are the bits of one word.
pub const FLAGS: usize = 64;

/// The rows, steps and expression terms of all the further copies of trees that slots make.
pub const COPIED_PARTS: usize = 250_000;
