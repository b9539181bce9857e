//! A hash of a tree's structure, by which a snapshot knows whether its state still means the same.
//!
//! It covers the nodes, the patterns, the actions that they play and which timers they keep. Numbers and expressions
//! are left out, since state doesn't depend on them. Snapshots store the hash, so what goes into it must never change.

use std::fmt::Write;

use bt_rules::model::{Body, Interrupt, Model, NodeKind, Step};
use bt_sheets::hash::stable_hash;

/// One hash for each tree.
pub fn hashes(model: &Model) -> Vec<u64> {
    let mut known = vec![None; model.trees.len()];
    (0..model.trees.len()).map(|tree| hash(model, tree, &mut known)).collect()
}

fn hash(model: &Model, index: usize, known: &mut [Option<u64>]) -> u64 {
    if let Some(hash) = known[index] {
        return hash;
    }
    let (tree, mut outline) = (&model.trees[index], String::new());
    for node in tree.nodes() {
        let endless = matches!(node.kind, NodeKind::Repeat(None) | NodeKind::Retry(None));
        _ = writeln!(outline, "{} {endless} {}", node.kind.name(), node.children.len());
    }
    for row in tree.patterns() {
        let own_cooldown = row.cooldown.is_some() && row.cooldown_group.is_none();
        let words = [own_cooldown, row.uses.is_some(), row.first_delay.is_some(), row.interrupt == Interrupt::Buffered];
        _ = writeln!(outline, "{} {} {}", row.name, row.steps.value.len(), words.map(|it| it.to_string()).join(" "));
        outline.extend(row.no_repeat.as_ref().map(|_| "no_repeat\n"));
    }
    for (step, _) in tree.steps() {
        _ = match step {
            Step::Action(action) if model.actions[action].speed.is_some() => {
                writeln!(outline, "{}\nspeed", model.actions[action].name)
            }
            Step::Action(action) => writeln!(outline, "{}", model.actions[action].name),
            Step::Tree(tree) => writeln!(outline, "{}", hash(model, tree, known)),
        };
    }
    if let Body::Rust(_) = tree.body {
        outline.push_str(&tree.name);
    }
    *known[index].insert(stable_hash(outline))
}
