//! What nodes and words of memory are known by, so that they can be found again after the sheets are edited.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::program::{Keys, Kind, Program};
use crate::model::NodeKind;
use crate::random::mix;

impl Program {
    /// What snapshots know each word of memory by, so it must never change.
    pub fn word_keys(&self) -> impl Iterator<Item = u64> {
        self.keys.words.iter().map(|&(hash, count)| mix(hash, count as u64))
    }

    pub(super) fn keys(&self) -> Keys {
        let (mut paths, mut words) = (Vec::with_capacity(self.nodes.len()), Vec::with_capacity(self.words));
        for (index, node) in self.nodes.iter().enumerate() {
            paths.push(self.path(index, paths.get(node.parent).copied().unwrap_or(0)));
            let tree = || hash(0, &self.model.trees[node.tree].name);
            match &node.kind {
                Kind::Row(row) => {
                    let uses = [row.cooldown_end, row.starts, row.no_repeat, row.delay_end, row.remembered];
                    let uses = (0..).zip(uses).filter(|(_, word)| word.is_some());
                    words.extend(uses.map(|(what, _)| mix(hash(tree(), &row.pattern.name), what)));
                }
                // A node has no name, so it goes by the first action below it.
                Kind::Node(kind) if matches!(**kind, NodeKind::Cooldown(_)) => {
                    let action = (index..node.end).find(|&it| matches!(self.nodes[it].kind, Kind::Action(..)));
                    words.push(hash(tree(), self.name(action.unwrap_or(index))));
                }
                _ => {}
            }
        }
        Keys { nodes: numbered(paths), words: numbered(words) }
    }

    /// A hash of the names from the root down, and of whatever else decides what a running node's state means.
    fn path(&self, index: usize, parent: u64) -> u64 {
        let node = &self.nodes[index];
        let mut path = hash(parent, self.name(index));
        if let Kind::Node(kind) = &node.kind {
            match &**kind {
                NodeKind::Parallel { success, failure } => {
                    let counts = [self.count(success), self.count(failure), Some(self.children(index).count() as u32)];
                    path = counts.into_iter().fold(path, |path, count| mix(path, count.map_or(u64::MAX, u64::from)));
                }
                NodeKind::Repeat(rounds) | NodeKind::Retry(rounds) => path = mix(path, rounds.is_some().into()),
                _ => {}
            }
        }
        // Children that run at once must stay apart.
        if matches!(&self.nodes[node.parent].kind, Kind::Node(kind) if matches!(**kind, NodeKind::Parallel { .. })) {
            path = mix(path, self.children(node.parent).take_while(|&child| child < index).count() as u64);
        }
        path
    }

    fn name(&self, node: usize) -> &str {
        match &self.nodes[node].kind {
            Kind::Table | Kind::Rust => &self.model.trees[self.nodes[node].tree].name,
            Kind::Row(row) => &row.pattern.name,
            Kind::Action(action, _) => &self.model.actions[*action].name,
            Kind::Node(kind) => kind.name(),
        }
    }
}

fn hash(state: u64, text: &str) -> u64 {
    text.bytes().fold(mix(state, text.len() as u64), |state, byte| mix(state, byte.into()))
}

fn numbered(hashes: Vec<u64>) -> Vec<(u64, usize)> {
    let mut seen = BTreeMap::new();
    hashes.into_iter().map(|hash| (hash, *seen.entry(hash).and_modify(|count| *count += 1).or_default())).collect()
}
