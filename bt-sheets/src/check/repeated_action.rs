//! Warning: an action before the last child of a `ReactiveSequence`, which starts it again on every tick.

use bt_rules::model::{Action, Body, Model, Node, NodeKind, Step};

use super::Context;
use super::flow::{FAILURE, Flow, Order, SUCCESS};
use crate::diagnostic::{AtCell, Diagnostics};

pub(super) fn check(Context { model, draft, .. }: &Context, diagnostics: &mut Diagnostics) {
    let warning = |child: &Node| {
        let Action { name, .. } = always_started(model, child)?;
        let message = format!(
            "`{name}` is before the last child of a `ReactiveSequence`, so it starts again on every tick after it ends"
        );
        let help = "keep only conditions before the last child, and put the actions under one `Sequence`";
        Some(draft.cell(&child.at, "node").warning(message).help(help))
    };
    let found = model.trees.iter().map(|tree| {
        let sequences = tree.nodes().filter(|node| matches!(node.kind, NodeKind::ReactiveSequence));
        sequences.flat_map(|node| node.children.iter().rev().skip(1)).filter_map(warning).collect()
    });
    Context::report_each(found, diagnostics);
}

/// An action that starts each time that `node` succeeds. One that is a fallback, or whose `until` already holds,
/// is the usual way to make sure of something first.
fn always_started<'a>(model: &'a Model, node: &'a Node) -> Option<&'a Action> {
    let mut children = node.children.iter().map(|child| always_started(model, child));
    match Flow::of(node) {
        Flow::Play(Step::Action(action)) => {
            Some(&model.actions[action]).filter(|action| action.until.is_none() || action.min_frames.is_some())
        }
        Flow::Play(Step::Tree(tree)) => match &model.trees[tree].body {
            Body::Nodes(root) => always_started(model, root),
            Body::Patterns(_) | Body::Rust(_) => None,
        },
        Flow::Series { go_on: SUCCESS, order: Order::Fixed | Order::Shuffled } | Flow::Parallel => {
            children.flatten().next()
        }
        Flow::Forced | Flow::Timeout | Flow::Loop { .. } => children.next()?,
        Flow::Map([SUCCESS, SUCCESS]) | Flow::Series { go_on: FAILURE, order: Order::Fixed } => {
            children.next()?.filter(|_| node.children[0].children.is_empty())
        }
        Flow::Series { .. } | Flow::Map(_) | Flow::Branch(_) | Flow::Cooldown => None,
        Flow::Test(_) | Flow::Wait(_) | Flow::Set(_) => None,
    }
}
