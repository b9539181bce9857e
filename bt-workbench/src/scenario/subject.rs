//! The action, pattern or tree that an expectation names.

use crate::fight::Fight;
use crate::game::Verb;
use crate::kind::MonsterKind;
use crate::outline::{Entry, Kind};

pub struct Subject {
    /// Where it may play.
    pub nodes: Vec<usize>,
    action: Option<usize>,
}

impl Subject {
    /// The action with this name, or else the pattern, or else the tree.
    pub fn named(kind: &MonsterKind, name: &str) -> Option<Self> {
        let action = kind.model.actions.iter().position(|it| it.name == name);
        let find = |action, is_it: &dyn Fn(&Entry) -> bool| {
            let nodes = Vec::from_iter((0..kind.outline.nodes.len()).filter(|&at| is_it(&kind.outline.nodes[at])));
            (!nodes.is_empty()).then_some(Self { nodes, action })
        };
        find(action, &|node| matches!(node.kind, Kind::Action(it) if Some(it) == action))
            .or_else(|| find(None, &|node| matches!(node.kind, Kind::Row(_)) && node.name == name))
            .or_else(|| find(None, &|node| node.tree == Some(name)))
            // A tree written in Rust may play any action.
            .or_else(|| find(Some(action?), &|node| matches!(node.kind, Kind::Rust)))
    }

    /// An instant action plays on the tick on which it starts.
    pub fn plays(&self, fight: &Fight) -> bool {
        let starts = fight.events.iter().filter(|it| it.verb == Verb::Start).map(|it| (it.action, it.node));
        let mut actions = starts.chain(fight.playing.iter().map(|it| (it.action, it.node)));
        actions.any(|(action, node)| self.covers(fight, action, node))
            || self.action.is_none() && self.nodes.iter().any(|node| fight.running.contains(node))
    }

    /// How its latest action ended, if that was on an earlier tick. The text runs on into a sentence about this tick.
    pub fn last_ending(&self, fight: &Fight) -> Option<String> {
        let endings = fight.ended.iter().flatten().filter(|(_, it)| self.covers(fight, it.action, it.node));
        let (tick, event) = endings.max_by_key(|(tick, _)| tick).filter(|(tick, _)| *tick < fight.tick)?;
        let how = match event.verb {
            Verb::Cancel => "was cancelled",
            Verb::Fail => "failed",
            _ => "was done",
        };
        let name = &fight.kind.model.actions[event.action].name;
        Some(format!("{name} {how} on tick {tick}, at frame {}. Now ", event.frame))
    }

    fn covers(&self, fight: &Fight, action: usize, node: usize) -> bool {
        let is_inside = || self.nodes.iter().any(|&own| fight.kind.outline.contains(own, node));
        self.action.map_or_else(is_inside, |own| own == action)
    }
}
