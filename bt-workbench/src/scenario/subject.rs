//! The action, pattern or tree that an expectation names.

use bt_rules::outline::{Entry, Kind, Outline};

use crate::kind::MonsterKind;

pub struct Subject {
    /// Where it may play.
    pub nodes: Vec<usize>,
    pub action: Option<usize>,
}

impl Subject {
    /// The action with this name, or else the pattern, or else the tree. A slot stands for its action.
    pub fn named(kind: &MonsterKind, name: &str) -> Option<Self> {
        let action = kind.action_or_slot(name);
        let find = |action, is_it: &dyn Fn(&Entry) -> bool| {
            let nodes = Vec::from_iter((0..kind.outline.nodes.len()).filter(|&at| is_it(&kind.outline.nodes[at])));
            (!nodes.is_empty()).then_some(Self { nodes, action })
        };
        find(action.flatten(), &|node| matches!(node.kind, Kind::Action(it) if Some(it) == action.flatten()))
            .or_else(|| find(None, &|node| matches!(node.kind, Kind::Row(_)) && node.name == name))
            .or_else(|| find(None, &|node| node.tree == Some(name)))
            // A tree written in Rust may play any action.
            .or_else(|| find(Some(action??), &|node| matches!(node.kind, Kind::Rust)))
            .or_else(|| (action == Some(None)).then_some(Self { nodes: Vec::new(), action: None }))
    }

    /// Whether it is, or contains, this play of an action.
    pub fn covers(&self, outline: &Outline, action: usize, node: usize) -> bool {
        self.action.map_or_else(|| self.nodes.iter().any(|&own| outline.contains(own, node)), |own| own == action)
    }
}
