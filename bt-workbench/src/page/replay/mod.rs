//! A fight as the page replays it. It holds changes only, so a quiet tick costs nothing.

mod spans;
mod tracks;

use std::collections::HashSet;

use serde::Serialize;

use self::spans::{Span, Spans};
use self::tracks::Tracks;
use super::frames::Play;
use super::source::Source;
use crate::fight::{Difference, Fight};
use crate::kind::MonsterKind;
use crate::scenario::Scenario;

#[derive(Serialize)]
pub struct Replay {
    name: String,
    first: u32,
    /// One past the last tick.
    ticks: u32,
    despawns: bool,
    recorded: bool,
    stand_ins: Option<String>,
    plays: Vec<Play>,
    patterns: Vec<Span>,
    actions: Vec<Span>,
    #[serde(flatten)]
    tracks: Tracks,
    /// The first miss of each expectation: its tick, message and cell.
    misses: Vec<(u32, String, String)>,
    difference: Option<Difference>,
    /// The actions of the fight that it differs from.
    before: Vec<Span>,
    #[serde(skip)]
    played: HashSet<usize>,
}

impl Replay {
    pub fn new(source: Source, kind: &MonsterKind, scenario: &Scenario) -> Self {
        let (mut fight, mut plays) = (source.fight(kind, scenario), Vec::new());
        let (mut spans, mut tracks) = (Spans::default(), Tracks::new(kind));
        let (mut misses, mut missed) = (Vec::new(), HashSet::new());
        while fight.advance() {
            spans.follow(&fight, true);
            tracks.follow(&fight);
            for (expectation, tick) in fight.expectations() {
                let key = (&expectation.at, &expectation.text);
                if let Some(miss) = (!missed.contains(&key)).then(|| fight.check(expectation, tick)).flatten() {
                    missed.insert(key);
                    misses.push((fight.tick, miss.problem.message, miss.at.to_string()));
                }
            }
        }
        let played = spans.played(&fight);
        let (patterns, actions) = spans.finish(&fight, &mut plays);
        let (difference, before) = source.difference(kind, scenario, |old| actions_of(old, &mut plays)).unzip();
        Self {
            name: scenario.name.clone(),
            first: scenario.first_tick(),
            ticks: fight.tick + 1,
            despawns: fight.despawned,
            recorded: scenario.is_recording(),
            stand_ins: scenario.stand_ins(kind),
            plays,
            patterns,
            actions,
            tracks,
            misses,
            difference: difference.or(fight.difference),
            before: before.unwrap_or_default(),
            played,
        }
    }

    pub fn length(&self) -> u32 {
        self.ticks - self.first
    }

    pub fn played(&self) -> impl Iterator<Item = usize> {
        self.played.iter().copied()
    }
}

fn actions_of(fight: Fight, plays: &mut Vec<Play>) -> Vec<Span> {
    let (mut fight, mut spans) = (fight.without_reasons(), Spans::default());
    while fight.advance() {
        spans.follow(&fight, false);
    }
    spans.finish(&fight, plays).1
}
