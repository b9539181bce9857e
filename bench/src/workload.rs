//! The inputs and the checksum. Agents are out of step, or the branch predictor would make every tree look fast.

use bt_runtime::{Event, EventKind, Named, Roster};

#[inline]
fn key(agent: u32, tick: u32) -> u32 {
    agent.wrapping_mul(0x9e37_79b1) ^ tick.wrapping_mul(0x85eb_ca6b)
}

/// What the players do to an agent before a tick: now and then a hit or a leap, and otherwise a small step.
#[inline(always)]
pub fn perceive(agent: u32, tick: u32, hp: &mut i32, distance: &mut f32) {
    let h = key(agent, tick);
    let h = (h ^ h >> 16).wrapping_mul(0x7feb_352d);
    let h = (h ^ h >> 15).wrapping_mul(0x846c_a68b);
    let h = h ^ h >> 16;
    let far = (h >> 24) as i32 as f32;
    if tick == 0 {
        (*hp, *distance) = (1 + (h % 1000) as i32, far / 8.0);
        return;
    }
    *hp -= if (h & 31 == 0) & (*hp > 0) { 40 + (h >> 10 & 63) as i32 } else { 0 };
    let stepped = *distance + ((h >> 16 & 15) as i32 - 7) as f32 / 16.0;
    let stepped = if stepped > 0.0 { stepped } else { 0.0 };
    *distance = if h >> 5 & 31 == 0 { far * 3.0 / 32.0 } else { stepped };
}

/// A summary of a run's events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many actions started.
    pub starts: u64,
    /// Over the starts, the key of agent and tick times the action's row, from 1.
    pub checksum: u64,
    /// The same over the other events, with their kinds and frames.
    pub others: u64,
}

impl Tally {
    /// Adds one event. An agent is known by the low half of its id.
    #[inline]
    pub fn count<G: Roster>(&mut self, tick: u32, event: Event<G>) {
        let key = u64::from(key(event.agent.to_bits() as u32, tick));
        let (action, frame, kind) = match event.kind {
            EventKind::Start { action } => {
                self.starts += 1;
                self.checksum = self.checksum.wrapping_add(key * (action.index() as u64 + 1));
                return;
            }
            EventKind::Done { action, frame } => (action.index(), frame, 1),
            EventKind::Cancel { action, frame } => (action.index(), frame, 2),
            EventKind::Mark { action, frame, .. } => (action.index(), frame, 3),
            _ => (0, 0, 4),
        };
        self.others = self.others.wrapping_add(key.wrapping_mul(u64::from(frame) << 20 | (action as u64) << 3 | kind));
    }

    /// Adds the events of one tick.
    #[inline]
    pub fn count_all<G: Roster>(&mut self, tick: u32, events: impl Iterator<Item = Event<G>>) {
        events.for_each(|event| self.count(tick, event));
    }
}

/// The starts and the checksum of `TreeBoss` for 1,024 agents and 1,000 ticks, from an independent implementation.
pub const TREE_BOSS: (u64, u64) = (63_762, 0x0002_a75f_5703_6dc2);

/// The same for `PatternBoss`.
pub const PATTERN_BOSS: (u64, u64) = (65_619, 0x0002_ba86_f662_cf14);
