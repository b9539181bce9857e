//! Up to a few thousand agents of one kind, stored for the vector path: an array for each variable.

mod alarm;
mod awake;
mod instructions;
mod policy;
mod records;
mod tick;
mod vector;

use alloc::vec::Vec;

use self::alarm::Alarm;
pub use self::awake::AwakeList;
pub use self::instructions::prefetch;
use self::instructions::vectorized;
use self::policy::Policy;
use self::records::{Identify, Records, Tag};
use super::row::Row;
use crate::body::Body;
use crate::id::Issuer;
use crate::roster::{Columns, LANES};
use crate::{AgentId, Roster};

pub const CAPACITY: usize = 4096;

/// The arrays of `LANES` are filled up with leftovers past the last agent.
pub struct ColumnStore<G: Roster> {
    pub blocks: Vec<G::Columns>,
    pub monster: G::Monster,
    pub policy: Policy,
    issuer: Issuer,
    records: Records,
    alarms: Vec<[Alarm; LANES]>,
    /// The conditions that each agent sleeps on: `condition_words` arrays for each of `alarms`.
    expected: Vec<[u32; LANES]>,
    /// Whether `alarms` and `expected` are out of date, so that the next tick has to wake everyone.
    pub wakes_all: bool,
}

impl<G: Roster> ColumnStore<G> {
    pub fn new(monster: G::Monster, issuer: Issuer) -> Self {
        let kind = G::inspect(&mut G::brain(monster), Identify);
        Self {
            blocks: Vec::new(),
            monster,
            policy: Policy::default(),
            issuer,
            records: Records::new(kind),
            alarms: Vec::new(),
            expected: Vec::new(),
            wakes_all: false,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn id(&self, index: usize) -> AgentId {
        self.records.tag(index).header(self.issuer, 0).id
    }

    /// The agent's tick on the world's tick `now`, and its brain.
    pub fn brain(&self, index: usize, now: u32) -> (u32, G::AnyBrain) {
        let mut brain = G::brain(self.monster);
        G::inspect(&mut brain, self.records.load(index));
        (self.records.tag(index).header(self.issuer, now).now, brain)
    }

    pub fn row(&self, index: usize, now: u32) -> Row<G> {
        let blackboard = self.blocks[index / LANES].load(index % LANES);
        let body = Body::alive(blackboard, self.records.tag(index).header(self.issuer, now));
        Row { monster: self.monster, body, brain: self.brain(index, now).1 }
    }

    /// Brings an agent into the cache. Its variables are loaded, since only generated code knows where they are.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        core::hint::black_box((self.records.tag(index), self.blocks[index / LANES].load(index % LANES)));
        prefetch(self.alarms.as_flattened(), index);
    }

    /// Stores an agent at `index`, which may be one past the end, and wakes it.
    pub fn put(&mut self, index: usize, row: &Row<G>, now: u32) {
        let (block, lane, alarm) = (index / LANES, index % LANES, Alarm::new(now, 0));
        if block == self.blocks.len() {
            let (more, words) = ((block + 1).next_power_of_two() - block, self.records.kind().condition_words);
            self.blocks.reserve_exact(more);
            self.alarms.reserve_exact(more);
            self.expected.reserve_exact(more * words);
            self.blocks.push(G::Columns::filled(&row.body.blackboard));
            self.alarms.push([alarm; LANES]);
            self.expected.resize((block + 1) * words, [0; LANES]);
        }
        self.blocks[block].store(lane, &row.body.blackboard);
        self.alarms[block][lane] = alarm;
        G::inspect(&mut { row.brain }, self.records.store(index, Tag::new(row.body.header, now)));
    }

    pub fn truncate(&mut self, len: usize) {
        self.records.truncate(len);
        let blocks = self.len().div_ceil(LANES);
        self.blocks.truncate(blocks);
        self.alarms.truncate(blocks);
        self.expected.truncate(blocks * self.records.kind().condition_words);
    }

    /// Calls `change` for the agents of every full block, in a loop that vectorizes if `change` does. It gets an agent's
    /// index, a way to find the slot of its id, and its blackboard. Gives how many agents that were.
    #[inline]
    pub fn edit_full_blocks(&mut self, mut change: impl FnMut(usize, &dyn Fn() -> u32, &mut G::Blackboard)) -> usize {
        let (records, full) = (&self.records, self.len() / LANES);
        vectorized(
            true,
            &mut self.blocks[..full],
            #[inline(always)]
            |blocks| {
                for (block, columns) in blocks.iter_mut().enumerate() {
                    for lane in 0..LANES {
                        let (index, mut blackboard) = (block * LANES + lane, columns.load(lane));
                        change(index, &move || records.tag(index).slot, &mut blackboard);
                        columns.store(lane, &blackboard);
                    }
                }
            },
        );
        full * LANES
    }
}
