//! Warning: an action before the last child of a `ReactiveSequence`, which starts it again on every tick.

use bt_rules::model::{Action, Body, Model, Node, NodeKind};

use super::Context;
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(Context { model, draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    let nodes = model.trees.iter().flat_map(|tree| tree.nodes());
    for sequence in nodes.filter(|node| matches!(node.kind, NodeKind::ReactiveSequence)) {
        for child in sequence.children.iter().rev().skip(1).rev() {
            if let Some(Action { name, .. }) = always_started(model, child) {
                let message = format!(
                    "`{name}` is before the last child of a `ReactiveSequence`, so it starts again on every tick after it ends"
                );
                let help = "keep only conditions before the last child, and put the actions under one `Sequence`";
                diagnostics.push(draft.cell(&child.at, "node").warning(message).help(help));
            }
        }
    }
}

/// An action that starts each time that `node` succeeds. One that is a fallback, or whose `until` already holds,
/// is the usual way to make sure of something first.
fn always_started<'a>(model: &'a Model, node: &'a Node) -> Option<&'a Action> {
    let mut children = node.children.iter().map(|child| always_started(model, child));
    match &node.kind {
        NodeKind::Action(action) => {
            Some(&model.actions[*action]).filter(|action| action.until.is_none() || action.min_frames.is_some())
        }
        NodeKind::Subtree(tree) => match &model.trees[*tree].body {
            Body::Nodes(root) => always_started(model, root),
            Body::Patterns(_) | Body::Rust(_) => None,
        },
        NodeKind::Sequence | NodeKind::Parallel { .. } => children.flatten().next(),
        NodeKind::Forced | NodeKind::Timeout(_) | NodeKind::Repeat(_) | NodeKind::Retry(_) => children.next()?,
        NodeKind::ForceSuccess | NodeKind::Selector if node.children[0].children.is_empty() => children.next()?,
        _ => None,
    }
}
