//! What nodes and words of memory are known by, so that they can be found again after the sheets are edited.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::kind::Kind;
use super::program::Program;
use crate::outline::Outline;
use crate::random::mix;

/// A hash, and which of those with that hash it is.
pub type Key = (u64, usize);

#[derive(Debug, Default)]
pub struct Keys {
    pub nodes: Vec<Key>,
    pub words: Vec<Key>,
}

impl Keys {
    pub fn new(program: &Program, outline: &Outline) -> Self {
        let (mut paths, mut words) = (Vec::with_capacity(program.nodes.len()), Vec::with_capacity(program.words));
        for (index, (node, entry)) in program.nodes.iter().zip(&outline.nodes).enumerate() {
            paths.push(program.path(index, hash(paths.get(node.parent).copied().unwrap_or(0), entry.name)));
            let tree = || hash(0, &program.tree_of(index).name);
            match &node.kind {
                Kind::Row(row) => {
                    let uses = (0..).zip(row.words()).filter(|(_, word)| word.is_some());
                    words.extend(uses.map(|(what, _)| mix(hash(tree(), entry.name), what)));
                }
                // A node has no name, so it goes by the first action below it.
                Kind::Cooldown(_) => {
                    let action = (index..node.end).find_map(|it| program.action(it));
                    words.push(hash(tree(), action.map_or("Cooldown", |it| &program.model.actions[it.index].name)));
                }
                Kind::Rust => words.extend((0..).take(program.words_of(index).len()).map(|word| mix(tree(), word))),
                _ => {}
            }
        }
        Self { nodes: numbered(paths), words: numbered(words) }
    }
}

impl Program {
    /// What snapshots know each word of memory by, so it must never change. Those of trees written in Rust have none.
    pub fn word_keys(&self) -> impl Iterator<Item = Option<u64>> {
        let keys = self.keys.words.iter().enumerate();
        keys.map(|(word, &(hash, count))| (!self.is_rust_word(word)).then(|| mix(hash, count as u64)))
    }

    pub(super) fn is_rust_word(&self, word: usize) -> bool {
        self.rust_nodes.iter().any(|&node| self.words_of(node).contains(&word))
    }

    /// To a hash of the names from the root down, adds whatever else decides what a running node's state means.
    fn path(&self, index: usize, names: u64) -> u64 {
        let node = &self.nodes[index];
        // A tree may be named like an action, or like a kind of node.
        let path = match node.kind {
            Kind::Parallel { success, failure } => {
                [success.into(), failure.into(), node.children as u64].into_iter().fold(names, mix)
            }
            Kind::Repeat(ref it) => mix(names, it.rounds.is_some().into()),
            Kind::Table(_) => hash(names, "table"),
            Kind::Action(_) => hash(names, "action"),
            Kind::Rust => hash(names, "Rust"),
            _ => names,
        };
        // Children that run at once must stay apart.
        if matches!(self.nodes[node.parent].kind, Kind::Parallel { .. }) {
            mix(path, node.position as u64)
        } else {
            path
        }
    }
}

fn hash(state: u64, text: &str) -> u64 {
    text.bytes().fold(mix(state, text.len() as u64), |state, byte| mix(state, byte.into()))
}

fn numbered(hashes: Vec<u64>) -> Vec<Key> {
    let mut seen = BTreeMap::new();
    hashes.into_iter().map(|hash| (hash, *seen.entry(hash).and_modify(|count| *count += 1).or_default())).collect()
}
