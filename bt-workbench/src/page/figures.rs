//! What `balance` prints of a monster, for the tabs Balance and Changes.

use indicatif::ProgressBar;
use serde::Serialize;

use super::source::Source;
use crate::balance::{Balance, FIGHTS, Series};
use crate::compare::{self, Comparison, FirstDifference, Moved};
use crate::kind::MonsterKind;

#[derive(Serialize)]
pub struct Figures {
    balance: Balance,
    /// Whether these are of fewer fights than were asked for.
    reduced: bool,
    changes: Option<Changes>,
    /// Why `--against` has nothing to say.
    incomparable: Option<String>,
}

#[derive(Serialize)]
struct Changes {
    moved: Vec<Moved>,
    first: Option<FirstDifference>,
    differing: u32,
}

impl Figures {
    /// `None` for a monster with no scenario. `limit` applies unless `--fights` is given.
    pub fn new(source: Source, kind: &MonsterKind, limit: u32, progress: &ProgressBar) -> Option<Self> {
        let scenarios = Some(&source.scenarios(kind).0).filter(|scenarios| !scenarios.is_empty())?;
        let fights = source.options.fights.unwrap_or(limit.min(FIGHTS));
        let reduced = source.options.fights.is_none() && fights < FIGHTS;
        let series =
            Series { kind, scenarios, fights, first_seed: source.options.setup.seed, ticks: source.ticks(kind) };
        Some(match source.against.map(|old| compare::monster(&series, &old.workbench, progress)).transpose() {
            Ok(Some(Comparison { balance, moved, first, differing, .. })) => {
                Self { balance, reduced, changes: Some(Changes { moved, first, differing }), incomparable: None }
            }
            other => Self { balance: series.play(progress), reduced, changes: None, incomparable: other.err() },
        })
    }
}
