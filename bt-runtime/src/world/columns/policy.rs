//! Whether the vector path pays for a chunk. Costs are rough nanoseconds, from the benchmarks.

use crate::Roster;
use crate::roster::LANES;

/// Above this size, a Rust leaf is faster with a whole blackboard than with one gathered from columns.
const WIDE: usize = 48;

/// The vector path is left once it has lost as much as this many ordinary ticks cost.
const TOLERANCE: usize = 4;

#[derive(Default)]
pub struct Policy {
    /// What the vector path has lately cost above the ordinary one.
    loss: usize,
    /// Ticks left on the ordinary path.
    pause: u16,
    prefers_rows: bool,
}

/// What decides the cost of a tree's tick.
pub struct TreeCost {
    pub conditions: usize,
    /// If so, a woken agent's whole blackboard is gathered from the columns.
    pub calls_rust: bool,
    /// If so, it is split into functions, which pass the variables in memory. That is where rows have them already.
    pub is_large: bool,
}

impl Policy {
    /// Whether the agents are better off in rows while they all get the ordinary tick.
    pub fn prefers_rows(&self) -> bool {
        self.prefers_rows
    }

    /// Whether this tick takes the vector path.
    pub fn next(&mut self) -> bool {
        let resumes = self.pause == 0;
        self.pause = self.pause.saturating_sub(1);
        resumes
    }

    /// Notes a tick on the vector path that woke `woken` of `len` agents.
    pub fn record<G: Roster>(&mut self, tree: TreeCost, len: usize, woken: usize) {
        let gathered = if tree.calls_rust { size_of::<G::Blackboard>() } else { 0 };
        let cost = len.next_multiple_of(LANES) * (1 + tree.conditions / 16) + woken * (24 + gathered / 4);
        let ordinary = len * (16 + gathered / 16);
        self.loss = (self.loss + cost).saturating_sub(ordinary);
        if self.loss > ordinary * TOLERANCE {
            // One more bad tick after the pause starts the next. The pause is long enough to pay for that trial.
            self.prefers_rows = gathered > WIDE || tree.is_large;
            (self.loss, self.pause) = (ordinary * TOLERANCE, if self.prefers_rows { 1000 } else { 150 });
        }
    }
}
