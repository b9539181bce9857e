//! A scenario that has been read, and how long it goes on.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use bt_rules::model::Statement;
use bt_sheets::grid::Grid;

use super::recorded::Recorded;
use super::row::Row;
use crate::game::RustPart;
use crate::kind::{MonsterKind, is_draw};
use crate::recording::tick_range;

/// How long a fight goes on after its scenario's last row.
const AFTERMATH_SECONDS: u32 = 10;
/// How long rows with no last tick go on, for a monster that may despawn and for one that can't.
const MORTAL_SECONDS: u32 = 600;
const IMMORTAL_SECONDS: u32 = 60;

#[derive(Default)]
pub struct Scenario {
    /// Its file and tab.
    pub name: String,
    /// In sheet order.
    pub rows: Vec<Row>,
    /// The Rust that it has a column for.
    pub columns: BTreeSet<RustPart>,
    pub recorded: Option<Recorded>,
    /// Its file and its cells, so that it can be read again for other sheets.
    pub(super) sheet: Option<(PathBuf, Arc<Grid>)>,
}

impl Scenario {
    /// Leaves the blackboard alone.
    pub fn none() -> Self {
        Self { name: "no scenario".into(), ..Self::default() }
    }

    /// Whether it is a take of a recording, as it happened.
    pub fn is_recording(&self) -> bool {
        self.recorded.as_ref().is_some_and(|it| it.original.is_some())
    }

    /// A recording may begin in the middle of a fight.
    pub fn first_tick(&self) -> u32 {
        self.recorded.as_ref().map_or(0, |it| it.take.start.now)
    }

    /// The ticks that it takes to reach the last tick that a row names.
    pub fn length(&self) -> u32 {
        let last = self.rows.iter().filter_map(|row| row.trigger.last_named()).max();
        last.map_or(0, |tick| (tick + 1).saturating_sub(self.first_tick()))
    }

    /// The ticks to play where `--ticks` doesn't say. A despawn ends the fight sooner.
    pub fn ticks(&self, kind: &MonsterKind) -> u32 {
        if let Some(recorded) = self.recorded.as_ref().filter(|_| self.is_recording()) {
            return tick_range(&recorded.take).len() as u32;
        }
        let rate = kind.model.tick_rate;
        let named = self.length().saturating_add(AFTERMATH_SECONDS * rate);
        if !self.rows.iter().any(|row| row.trigger.is_endless()) {
            return named;
        }
        let despawns = kind.effects().any(|effects| effects.value.contains(&Statement::Despawn));
        named.max(if despawns || self.runs_rust(kind) { MORTAL_SECONDS } else { IMMORTAL_SECONDS } * rate)
    }

    /// The ticks that it takes to check every expectation.
    pub fn tested_ticks(&self, kind: &MonsterKind) -> u32 {
        let is_endless = self.rows.iter().any(|row| row.trigger.is_endless() && !row.expectations.is_empty());
        if is_endless { self.ticks(kind) } else { self.length() }
    }

    /// A game's binary can't replace just some of its Rust, so it too interprets a scenario that stands in for any.
    pub fn is_interpreted(&self, kind: &MonsterKind) -> bool {
        kind.workbench.compiled.is_none() || !self.columns.is_empty() || self.recorded.is_some()
    }

    fn runs_rust(&self, kind: &MonsterKind) -> bool {
        !self.is_interpreted(kind) && kind.model.uses_rust() && !kind.rust_parts().is_empty()
    }

    /// Whether the seed may make a difference.
    pub fn varies(&self, kind: &MonsterKind) -> bool {
        let mut writes = self.rows.iter().flat_map(|row| &row.writes);
        let has_seed = self.recorded.is_some();
        self.runs_rust(kind)
            || !has_seed && kind.draws()
            || writes.any(|write| kind.model.terms(&write.value).any(is_draw))
    }

    /// A sentence that names the Rust which doesn't run, and says what happens instead.
    pub fn stand_ins(&self, kind: &MonsterKind) -> Option<String> {
        if !self.is_interpreted(kind) || !kind.model.uses_rust() {
            return None;
        }
        let describe = |part: RustPart| {
            let instead = match part {
                _ if self.recorded.is_some() => "as recorded",
                _ if self.columns.contains(&part) => "its column",
                RustPart::Condition(_) => "no column: false",
                RustPart::Action(it) if kind.model.actions[it].frames.is_some() => "no column: runs for its frames",
                RustPart::Action(_) | RustPart::Tree(_) => "no column: never answers",
            };
            format!("{} ({instead})", part.name(kind.model))
        };
        let parts = Vec::from_iter(kind.rust_parts().into_iter().map(describe));
        (!parts.is_empty()).then(|| format!("Stood in for Rust: {}", parts.join(", ")))
    }
}
