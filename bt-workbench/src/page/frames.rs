//! The frame chart of each action.

use std::collections::BTreeSet;

use bt_rules::outline::Kind;
use bt_rules::timing::Speed;
use serde::Serialize;

use super::Replay;
use crate::kind::MonsterKind;
use crate::timing::Timing;

#[derive(Serialize)]
pub struct Chart {
    action: usize,
    name: String,
    at: String,
    frames: Option<u32>,
    /// The first locked frame, and the first free one.
    locks: Vec<(u32, u32)>,
    marks: Vec<(u32, String)>,
}

/// Only a replay tells which actions a tree written in Rust plays.
pub fn charts(kind: &MonsterKind, replays: &[Replay]) -> Vec<Chart> {
    let actions =
        kind.outline.nodes.iter().filter_map(|node| if let Kind::Action(it) = node.kind { Some(it) } else { None });
    let chart = |action: usize| {
        let (row, Timing { frames, at, locks, .. }) =
            (&kind.model.actions[action], Timing::new(kind, action, Speed::NORMAL));
        let locks = locks.into_iter().map(|lock| (lock.start, lock.end)).collect();
        let marks = row.marks.iter().map(|mark| (mark.frame, kind.model.marks[mark.name].clone())).collect();
        Chart { action, name: row.name.clone(), at: at.to_string(), frames, locks, marks }
    };
    BTreeSet::from_iter(actions.chain(replays.iter().flat_map(Replay::actions))).into_iter().map(chart).collect()
}
