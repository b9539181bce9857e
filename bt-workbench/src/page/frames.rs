//! The frames of actions and patterns: as charts, and as the bars of a timeline.

use std::collections::BTreeSet;

use bt_rules::model::Pattern;
use bt_rules::outline::Kind;
use bt_rules::timing::Speed;
use serde::Serialize;

use super::nodes::{Field, field};
use super::speeds;
use crate::kind::MonsterKind;
use crate::timing::Timing;

/// An action at one speed, or a pattern. Everything is in ticks since its start, and a range ends before its second.
#[derive(Serialize)]
pub struct Play {
    name: String,
    speed: u16,
    frames: Option<u32>,
    locks: Vec<(u32, u32)>,
    marks: Vec<(u32, String)>,
    flags: Vec<(String, u32, u32)>,
}

impl Play {
    pub fn of_action(kind: &MonsterKind, action: usize, speed: Speed) -> Self {
        let timing = Timing::new(kind, action, speed);
        Self {
            name: kind.model.actions[action].name.clone(),
            speed: speed.percent(),
            frames: timing.frames,
            locks: timing.locks.iter().map(|lock| (lock.start, lock.end)).collect(),
            marks: timing.marks.iter().map(|&(frame, name)| (frame, name.into())).collect(),
            flags: timing.flags.iter().map(|(name, range)| ((*name).into(), range.start, range.end)).collect(),
        }
    }

    pub fn of_pattern(kind: &MonsterKind, pattern: &Pattern) -> Self {
        let locks = kind.count(&pattern.min_frames).filter(|&ticks| ticks > 0).map(|ticks| (0, ticks));
        let (name, speed) = (pattern.name.clone(), Speed::NORMAL.percent());
        Self { name, speed, frames: None, locks: Vec::from_iter(locks), marks: Vec::new(), flags: Vec::new() }
    }
}

#[derive(Serialize)]
pub struct Chart {
    #[serde(flatten)]
    play: Play,
    pattern: bool,
    at: String,
    /// Those that it is drawn from, as typed.
    cells: Vec<Field>,
}

/// Of each action at each of its speeds, and of each pattern that has a lock. `played` are the actions of the
/// replays, which alone tell what a tree written in Rust plays.
pub fn charts(kind: &MonsterKind, played: impl Iterator<Item = usize>) -> Vec<Chart> {
    let nodes = &kind.outline.nodes;
    let actions = nodes.iter().filter_map(|node| if let Kind::Action(it) = node.kind { Some(it) } else { None });
    let mut charts = Vec::new();
    for index in BTreeSet::from_iter(actions.chain(played)) {
        let action = &kind.model.actions[index];
        let formulas = [("frames", &action.frames), ("min_frames", &action.min_frames), ("speed", &action.speed)];
        let formulas = formulas.into_iter().filter_map(|(column, cell)| Some(field(column, cell.as_ref()?)));
        let cells = Vec::from_iter(formulas.chain(action.typed.iter().map(|cell| field(&cell.value, cell))));
        charts.extend(speeds::possible(kind, index).unwrap_or(vec![Speed::NORMAL]).into_iter().map(|speed| {
            let play = Play::of_action(kind, index, speed);
            Chart { play, pattern: false, at: action.at.to_string(), cells: cells.clone() }
        }));
    }
    let mut drawn = BTreeSet::new();
    for pattern in (0..nodes.len()).filter_map(|node| kind.outline.pattern(node)).filter(|it| drawn.insert(&it.at)) {
        let play = Play::of_pattern(kind, pattern);
        if let Some(cell) = pattern.min_frames.as_ref().filter(|_| !play.locks.is_empty()) {
            let cells = vec![field("min_frames", cell), field("steps", &pattern.steps)];
            charts.push(Chart { play, pattern: true, at: pattern.at.to_string(), cells });
        }
    }
    charts
}
