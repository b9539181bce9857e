//! Which rows are commented out, and which tree a row of `Patterns` or `Trees` continues.

use super::layout::Layout;
use super::{IntType, Role, number};
use crate::grid::{Cell, cell_at};
use crate::limits;

/// Follows the rows of one tab from top to bottom.
pub struct Outline {
    /// The columns in which a `#` comments the row out.
    markers: Vec<u32>,
    tree_column: Option<u32>,
    depth_column: Option<u32>,
    /// The last tree that was named.
    pub tree: Option<String>,
    /// The depth of the commented-out node whose children these rows may be.
    commented_depth: Option<i128>,
}

impl Outline {
    pub fn new(layout: &Layout) -> Self {
        let position = |name: &str| layout.field(name).map(|field| layout.fields[field].position());
        let role = layout.rules.kind.role();
        let others: &[&str] = match role {
            Some(Role::Patterns) => &["id"],
            Some(Role::Trees) => &["depth", "node"],
            _ => &[],
        };
        let keys = layout.fields.iter().filter(|field| field.is_key).map(|field| field.position());
        // Where `bt.toml` names another key or none, the first column still marks a row.
        let first =
            layout.fields.iter().map(|field| field.position()).min().filter(|_| layout.rules.table.key.is_some());
        Self {
            markers: keys.chain(first).chain(others.iter().filter_map(|name| position(name))).collect(),
            tree_column: position("tree").filter(|_| !others.is_empty()),
            depth_column: position("depth").filter(|_| role == Some(Role::Trees)),
            tree: None,
            commented_depth: None,
        }
    }

    /// Takes the next row, and says whether it is commented out, by itself or with its parent.
    pub fn is_commented_out(&mut self, row: &[Cell]) -> bool {
        let is_marked = self.markers.iter().any(|&column| cell_at(row, column).is_some_and(Cell::is_comment));
        let uncommented = |column: Option<u32>| {
            Some(cell_at(row, column?)?.text.trim_start().trim_start_matches('#').trim()).filter(|it| !it.is_empty())
        };
        // A remark on a row of its own names no tree and ends no branch.
        if is_marked && row.iter().all(|cell| cell.is_blank() || cell.text == row[0].text) {
            return true;
        }
        if let Some(tree) = uncommented(self.tree_column).filter(|&tree| self.tree.as_deref() != Some(tree)) {
            (self.tree, self.commented_depth) = (Some(tree.chars().take(limits::NAME).collect()), None);
        }
        if let Some(depth) = uncommented(self.depth_column).and_then(|text| number::int(text, IntType::I32).ok()) {
            if self.commented_depth.is_some_and(|parent| depth > parent) {
                return true;
            }
            self.commented_depth = is_marked.then_some(depth);
        }
        is_marked
    }

    /// Whether an empty first value continues the one above.
    pub fn continues(&self) -> bool {
        self.tree_column.is_some()
    }
}
