//! Whether the vector path pays for a chunk. Costs are rough nanoseconds, from the benchmarks.

use crate::Roster;
use crate::roster::LANES;

/// Above this size, a Rust leaf is faster with a whole blackboard than with one gathered from columns.
const WIDE: usize = 48;

/// The vector path is left once it has lost as much as this many ordinary ticks cost.
const TOLERANCE: usize = 4;

pub struct Policy {
    lane_cost: usize,
    woken_cost: usize,
    ordinary_cost: usize,
    /// What the vector path has lately cost above the ordinary one.
    loss: usize,
    /// Ticks left on the ordinary path.
    pause: u16,
}

impl Policy {
    pub fn new<G: Roster>(conditions: usize) -> Self {
        let bytes = size_of::<G::Blackboard>();
        let ordinary_cost = 16 + bytes / 16;
        let gather_cost = if G::USES_RUST { bytes / 4 } else { 0 };
        let woken_cost = (ordinary_cost * 3 / 2).max(24 + gather_cost);
        Self { lane_cost: 1 + conditions / 16, woken_cost, ordinary_cost, loss: 0, pause: 0 }
    }

    /// Whether the agents are better off in rows while they all get the ordinary tick.
    pub const fn prefers_rows<G: Roster>() -> bool {
        size_of::<G::Blackboard>() > WIDE
    }

    /// Whether this tick takes the vector path.
    pub fn next(&mut self) -> bool {
        let resumes = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        resumes
    }

    /// Notes a tick on the vector path that woke `woken` of `len` agents.
    pub fn record<G: Roster>(&mut self, len: usize, woken: usize) {
        let cost = len.next_multiple_of(LANES) * self.lane_cost + woken * self.woken_cost;
        let (ordinary, limit) = (len * self.ordinary_cost, len * self.ordinary_cost * TOLERANCE);
        self.loss = (self.loss + cost).saturating_sub(ordinary);
        if self.loss > limit {
            // One more bad tick after the pause starts the next. The pause is long enough to pay for that trial.
            (self.loss, self.pause) = (limit, if Self::prefers_rows::<G>() { 600 } else { 150 });
        }
    }
}
