//! Picking among ready patterns: the highest priority wins, and ties are drawn by weight.

use bt_macros::inlined;
use bt_rules::random::{Draw, Lottery};

#[derive(Clone, Copy)]
pub struct Choice {
    /// The priority of the running pattern, if there is one.
    pub(super) running: Option<i32>,
    /// The running pattern is locked before this tick.
    pub(super) free: u32,
    best: i32,
    lottery: Lottery,
}

impl Choice {
    #[inlined]
    pub(super) fn new() -> Self {
        Self { running: None, free: 0, best: i32::MIN, lottery: Lottery::default() }
    }

    #[inlined]
    pub(super) fn interrupt(running: i32, free: u32) -> Self {
        Self { running: Some(running), free, ..Self::new() }
    }

    /// Whether a ready pattern of this priority could still win.
    #[inlined]
    pub(super) fn is_open_to(&self, priority: i32) -> bool {
        (priority >= self.best) & (Some(priority) > self.running)
    }

    #[inlined]
    pub(super) fn enter(&mut self, row: usize, priority: i32, weight: f32, draw: impl FnOnce() -> Draw) {
        if priority > self.best {
            (self.best, self.lottery) = (priority, Lottery::default());
        }
        self.lottery.offer(row, weight, draw);
    }

    #[inlined]
    pub(super) fn winner(&self) -> Option<usize> {
        self.lottery.winner
    }
}
