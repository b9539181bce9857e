//! Refuses a fight that a slip in a `tick` cell would keep playing for hours.

use bt_sheets::diagnostic::{Diagnostics, Problem};

use super::Fight;
use crate::failure::only;
use crate::kind::MonsterKind;
use crate::scenario::{Scenario, Trigger};

const LONGEST: u32 = 100_000_000;
/// How long a monster gets to despawn after the last row within the limit.
const GRACE: u32 = 1_000_000;

impl Fight<'_> {
    /// `0..999999999` is a way to write "always", so a far tick is no fault in a fight that ends by itself.
    pub fn check_length(kind: &MonsterKind, scenario: &Scenario, seed: u64) -> Result<(), Diagnostics> {
        let since_start = |tick: u32| tick.saturating_sub(scenario.first_tick());
        let is_far = |tick| since_start(tick) > LONGEST;
        let far = scenario.rows.iter().find(|row| row.trigger.last_named().is_some_and(is_far));
        let Some(far) = far.filter(|_| !scenario.is_recording()) else { return Ok(()) };
        let named = scenario.rows.iter().flat_map(|row| match row.trigger {
            Trigger::Ticks { first, last, .. } => [Some(first), last],
            _ => [None; 2],
        });
        let ticks = named.flatten().filter(|&tick| !is_far(tick)).max().map_or(0, since_start) + GRACE;
        let mut fight = Fight::new(kind, scenario, seed, ticks).without_reasons();
        while fight.advance() {}
        let problem = Problem::new(
            format!("this tick is past the limit of {LONGEST}, and the monster is still there after {ticks} ticks"),
            "name an earlier tick; for a row with no end, write `0..`",
        );
        if fight.despawned { Ok(()) } else { Err(only(problem.at(far.at.clone()))) }
    }
}
