//! Picking among ready patterns: the highest priority wins, and ties are drawn by weight.

use bt_macros::fused;
use bt_rules::random::{Draw, Lottery};

#[derive(Clone, Copy)]
pub struct Ballot {
    /// The priority of the running pattern, if there is one.
    pub(super) running: Option<i32>,
    /// The running pattern is locked before this tick.
    pub(super) free: u32,
    best: i32,
    lottery: Lottery,
}

impl Ballot {
    #[fused]
    pub(super) fn choice() -> Self {
        Self { running: None, free: 0, best: i32::MIN, lottery: Lottery::default() }
    }

    #[fused]
    pub(super) fn interrupt(running: i32, free: u32) -> Self {
        Self { running: Some(running), free, ..Self::choice() }
    }

    /// Whether a ready pattern of this priority could still win.
    #[fused]
    pub(super) fn is_open_to(&self, priority: i32) -> bool {
        (priority >= self.best) & (Some(priority) > self.running)
    }

    #[fused]
    pub(super) fn enter(&mut self, row: usize, priority: i32, weight: f32, draw: impl FnOnce() -> Draw) {
        if priority > self.best {
            (self.best, self.lottery) = (priority, Lottery::default());
        }
        self.lottery.offer(row, weight, draw);
    }

    #[fused]
    pub(super) fn winner(&self) -> Option<usize> {
        self.lottery.winner
    }
}
