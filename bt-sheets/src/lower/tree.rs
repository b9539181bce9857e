//! Rows of `Trees`, put together by their depths.

use bt_rules::model::{Node, NodeKind};

use super::node::{self, Children};
use super::row::{Reader, RowRef};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formula::Names;
use crate::limits::NESTING;

/// The root of the tree that has these rows, of which there is at least one.
pub(super) fn root(rows: &[RowRef], names: &Names, diagnostics: &mut Diagnostics) -> Node {
    let mut builder = Builder::default();
    for &row in rows {
        builder.add(&mut Reader::new(row, diagnostics), names);
    }
    builder.close_down_to(0);
    match builder.root {
        Some(root) if !builder.is_misshapen => {
            diagnostics.extend(builder.misfits);
            root
        }
        _ => Node { kind: NodeKind::Sequence, at: rows[0].cell("node"), children: Vec::new() },
    }
}

#[derive(Default)]
struct Builder<'a> {
    /// From the root down to the latest row.
    open: Vec<Open<'a>>,
    root: Option<Node>,
    /// Whether a depth was wrong, so that parents and children are not as meant.
    is_misshapen: bool,
    /// Nodes with the wrong children or parent. They count only if all depths are right.
    misfits: Vec<Diagnostic>,
    /// The depth of the row above, as typed.
    last_depth: Option<usize>,
}

struct Open<'a> {
    row: RowRef<'a>,
    node: Node,
    takes: Option<Children>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, reader: &mut Reader<'a, '_>, names: &Names) {
        let depth = self.depth(reader, names);
        self.is_misshapen |= depth.is_none();
        // A row that has lost its place is still read, for the errors in its own cells.
        self.close_down_to(depth.unwrap_or(1));
        for parent in &self.open {
            reader.key += &format!("/{}", parent.node.children.len());
        }
        let (takes, kind) = node::read(reader, names);
        let node = Node { kind: kind.unwrap_or(NodeKind::Sequence), at: reader.row.cell("node"), children: Vec::new() };
        self.open.push(Open { row: reader.row, node, takes });
    }

    fn depth(&mut self, reader: &mut Reader, names: &Names) -> Option<usize> {
        reader.require("depth", "0 for the root, 1 for its children, and so on");
        let typed = reader.int(names, "depth").map(|cell| cell.value);
        let above = std::mem::replace(&mut self.last_depth, typed.and_then(|depth| depth.try_into().ok()));
        let (message, help) = match (usize::try_from(typed?), above) {
            (Ok(0), _) if self.open.is_empty() => return Some(0),
            _ if self.open.is_empty() => ("a tree's first row is its root".to_owned(), "give it depth 0".to_owned()),
            (Err(_), _) => ("a depth can't be negative".to_owned(), "a child of the root has depth 1".to_owned()),
            (Ok(0), _) if self.is_misshapen => return None,
            (Ok(0), _) => (
                format!("`{}` already has a root, at {}", reader.row.text("tree")?, self.open[0].node.at),
                "put both under a `Sequence` or a `Selector`, or name a new tree in the `tree` column".to_owned(),
            ),
            (Ok(depth), Some(above)) if depth > above + 1 => (
                format!("no row above has depth {} to be this one's parent", depth - 1),
                format!("a child of the row above has depth {}", above + 1),
            ),
            (Ok(depth), Some(above)) if depth > NESTING && above <= NESTING => {
                (format!("a tree can be only {NESTING} levels deep"), "flatten it".to_owned())
            }
            (Ok(depth), _) => return (depth <= self.open.len().min(NESTING)).then_some(depth),
        };
        reader.error("depth", message, help);
        None
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(closed) = self.open.pop()
        {
            self.misfits.extend(wrong_children(&closed).into_iter().chain(wrong_parent(&closed, self.open.last())));
            match self.open.last_mut() {
                Some(parent) => parent.node.children.push(closed.node),
                None => self.root = Some(closed.node),
            }
        }
    }
}

fn wrong_children(Open { row, node, takes }: &Open) -> Option<Diagnostic> {
    let (kind, count) = (row.text("node")?, node.children.len());
    let under = "a child is a row below it whose depth is one more";
    let (wanted, help) = match ((*takes)?, &node.kind) {
        (Children::OneOrMore, _) if count == 0 => ("at least one child", under),
        (_, NodeKind::RandomSelector(weights)) if !weights.is_empty() && weights.len() != count => {
            let message = format!("this must give one weight for each child: {count}, not {}", weights.len());
            let error = Diagnostic::error(row.cell("arg"), message).quote(row.text("arg")?);
            return Some(
                error.help("put the list in brackets, as in `[100, 200]`, or a spreadsheet may make it one number"),
            );
        }
        (Children::OneOrMore, _) => return None,
        (Children::Exactly(wanted), _) if wanted == count => return None,
        (Children::Exactly(0), _) => ("no children", "to run them after it, give them its depth, under a `Sequence`"),
        (Children::Exactly(1), _) if count == 0 => ("one child", under),
        (Children::Exactly(1), _) => ("one child", "put them under a `Sequence` or a `Selector`"),
        (Children::Exactly(_), _) => {
            ("two children", "the first runs while the condition is false, the second while it is true")
        }
    };
    Some(Diagnostic::error(node.at.clone(), format!("`{kind}` takes {wanted}, but has {count}")).quote(kind).help(help))
}

fn wrong_parent(Open { row, node, .. }: &Open, parent: Option<&Open>) -> Option<Diagnostic> {
    let fits = parent.is_some_and(|parent| parent.takes.is_none() || parent.node.is_reactive());
    (matches!(node.kind, NodeKind::Forced) && !fits).then(|| {
        Diagnostic::error(
            node.at.clone(),
            "`Forced` must be a direct child of a `ReactiveSequence` or `ReactiveSelector`",
        )
        .quote(row.text("node").unwrap_or_default())
        .help("move it up to just under the reactive node whose locks it should ignore")
    })
}
