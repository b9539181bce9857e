//! The random game, and its leaves in Rust.

use std::sync::{Arc, LazyLock};

use bt_rules::model::{Body, Model, NodeKind, Step, Tree};
use bt_runtime::{Roster, Status};

game!("random");

pub static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| postcard::from_bytes(Game::model()).unwrap());

/// What the leaves see of the game outside the blackboard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub omen: bool,
}

/// What the action in Rust adds to `calls` when it starts, and when it is halted.
pub const START_CALL: i32 = 1;
pub const HALT_CALL: i32 = 1000;

impl Leaves for Weather {
    fn omen(&self, _: &Context<'_, Self>) -> bool {
        self.omen
    }

    fn cast_start(&self, cx: &mut Context<'_, Self>) {
        cx.blackboard.calls = cx.blackboard.calls.saturating_add(START_CALL);
    }

    fn cast_tick(&self, _: &mut Context<'_, Self>, frame: u32) -> Status {
        answer(self.omen, frame)
    }

    fn cast_halt(&self, cx: &mut Context<'_, Self>) {
        cx.blackboard.calls = cx.blackboard.calls.saturating_add(HALT_CALL);
    }
}

/// What the action in Rust answers, before its `min_frames` too.
pub fn answer(omen: bool, frame: u32) -> Status {
    if omen { [Status::Success, Status::Failure, Status::Running][frame as usize % 3] } else { Status::Running }
}

pub fn variable(name: &str) -> usize {
    MODEL.variables.iter().position(|variable| variable.name == name).unwrap()
}

pub fn has_parallel(tree: &Tree) -> bool {
    tree.nodes().any(|node| matches!(node.kind, NodeKind::Parallel { .. }))
        || tree.steps().any(|(step, _)| matches!(step, Step::Tree(tree) if has_parallel(&MODEL.trees[tree])))
}

#[test]
fn the_sheets_have_every_node_kind_and_nest_both_ways() {
    let nodes = MODEL.trees.iter().flat_map(Tree::nodes);
    let kinds: std::collections::BTreeSet<_> = nodes.map(|node| node.kind.name()).collect();
    assert_eq!(kinds.len(), 21, "{kinds:?}");

    let is_table = |tree: &Tree| matches!(tree.body, Body::Patterns(_));
    for nesting in [(true, false), (false, true)] {
        let nests = |outer: &Tree| {
            let is_inner =
                |step| matches!(step, Step::Tree(it) if (is_table(outer), is_table(&MODEL.trees[it])) == nesting);
            outer.steps().any(|(step, _)| is_inner(step))
        };
        assert!(MODEL.trees.iter().any(nests));
    }
}
