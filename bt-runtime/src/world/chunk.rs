//! Up to a few thousand agents of one kind, stored in columns. One thread ticks a chunk.

use alloc::vec::Vec;

use super::instructions::vectorized;
use super::packs::{Membership, Packs};
use super::records::{Kind, Records, Tag};
use crate::body::Body;
use crate::roster::{Columns, LANES};
use crate::{Agent, Events, Roster};

pub const CAPACITY: usize = 4096;

/// The low half of the world's tick on which an agent wakes, and the effect to apply to it until then.
#[derive(Clone, Copy)]
pub struct Alarm(u32);

impl Alarm {
    #[inline]
    pub fn new(now: u32, sleep: u32, effect: u16) -> Self {
        let tick = now.wrapping_add(sleep.min(u16::MAX.into())) as u16;
        Self(u32::from(effect) << 16 | u32::from(tick))
    }

    #[inline(always)]
    pub fn rings(self, now: u32) -> bool {
        (self.0 ^ now) & 0xffff == 0
    }

    #[inline(always)]
    pub fn effect(self) -> u32 {
        self.0 >> 16
    }
}

/// The arrays of `LANES` are filled up with leftovers past the last agent.
pub struct Chunk<G: Roster> {
    pub records: Records,
    pub columns: Vec<G::Columns>,
    pub alarms: Vec<[Alarm; LANES]>,
    /// The conditions that each agent sleeps on: `condition_words` arrays for each of `alarms`.
    pub expected: Vec<[u32; LANES]>,
    condition_words: usize,
    /// Ends at the last agent that has been in a pack.
    memberships: Vec<Option<Membership>>,
    /// Holds the chunk's events while threads run.
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    pub out: Events<G>,
}

impl<G: Roster> Chunk<G> {
    pub fn new(kind: Kind) -> Self {
        Self {
            records: Records::new(kind),
            columns: Vec::new(),
            alarms: Vec::new(),
            expected: Vec::new(),
            condition_words: kind.condition_words,
            memberships: Vec::new(),
            out: Events::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Stores an agent at `index`, which may be one past the end, and wakes it.
    pub fn put(&mut self, index: usize, mut agent: Agent<G>, now: u32) {
        let Body { blackboard, header, .. } = agent.body;
        let (block, lane) = (index / LANES, index % LANES);
        let alarm = Alarm::new(now, 0, 0);
        if block == self.columns.len() {
            self.columns.push(G::Columns::filled(&blackboard));
            self.alarms.push([alarm; LANES]);
            self.expected.resize((block + 1) * self.condition_words, [0; LANES]);
        }
        self.columns[block].store(lane, &blackboard);
        self.alarms[block][lane] = alarm;
        G::inspect(&mut agent.brain, self.records.store(index, Tag::new(header, now)));
    }

    pub fn agent(&self, index: usize, monster: G::Monster, packs: &Packs<G>, now: u32) -> Agent<G> {
        let (blackboard, header) = (self.blackboard(index, packs), self.records.tag(index).header(now));
        let mut brain = G::brain(monster);
        G::inspect(&mut brain, self.records.load(index));
        Agent { monster, body: Body { blackboard, header, despawned: false }, brain }
    }

    pub fn pop(&mut self) {
        self.records.pop();
        self.memberships.truncate(self.len());
        let blocks = self.len().div_ceil(LANES);
        self.columns.truncate(blocks);
        self.alarms.truncate(blocks);
        self.expected.truncate(blocks * self.condition_words);
    }

    pub fn wake_all(&mut self, now: u32) {
        self.alarms.fill([Alarm::new(now, 0, 0); LANES]);
    }

    #[inline]
    pub fn membership(&self, index: usize) -> Option<Membership> {
        self.memberships.get(index).copied().flatten()
    }

    pub fn set_membership(&mut self, index: usize, membership: Option<Membership>) {
        if membership.is_some() && index >= self.memberships.len() {
            self.memberships.resize(index + 1, None);
        }
        if let Some(old) = self.memberships.get_mut(index) {
            *old = membership;
        }
    }

    #[inline]
    pub fn blackboard(&self, index: usize, packs: &Packs<G>) -> G::Blackboard {
        let mut blackboard = self.columns[index / LANES].load(index % LANES);
        packs.read(self.membership(index), &mut blackboard);
        blackboard
    }

    /// Lets the game change one blackboard. The vector path senses that by itself, so the agent can sleep on.
    #[inline]
    pub fn update<R>(&mut self, index: usize, packs: &mut Packs<G>, change: impl FnOnce(&mut G::Blackboard) -> R) -> R {
        let mut blackboard = self.blackboard(index, packs);
        let result = edit::<G, R>(&mut blackboard, change);
        packs.write(self.membership(index), &blackboard);
        self.columns[index / LANES].store(index % LANES, &blackboard);
        result
    }

    /// [`update`](Self::update) for every agent, numbered from `first`, in a loop that vectorizes if `change` does.
    #[inline]
    pub fn update_all(
        &mut self,
        packs: &mut Packs<G>,
        first: usize,
        change: &mut impl FnMut(usize, &mut G::Blackboard),
    ) {
        let whole_blocks = if self.memberships.is_empty() { self.len() / LANES } else { 0 };
        vectorized(
            true,
            &mut self.columns[..whole_blocks],
            #[inline(always)]
            |blocks| {
                for (block, columns) in blocks.iter_mut().enumerate() {
                    for lane in 0..LANES {
                        let mut blackboard = columns.load(lane);
                        edit::<G, ()>(
                            &mut blackboard,
                            #[inline(always)]
                            |it| change(first + block * LANES + lane, it),
                        );
                        columns.store(lane, &blackboard);
                    }
                }
            },
        );
        for index in whole_blocks * LANES..self.len() {
            self.update(index, packs, |blackboard| change(first + index, blackboard));
        }
    }

    /// Brings one member's copy of its pack's variables up to date.
    pub fn keep_pack_values(&mut self, index: usize, packs: &Packs<G>) -> G::Blackboard {
        let blackboard = self.blackboard(index, packs);
        self.columns[index / LANES].store(index % LANES, &blackboard);
        blackboard
    }

    /// Copies each pack's variables to its members.
    pub fn refresh(&mut self, packs: &Packs<G>) {
        for (columns, memberships) in self.columns.iter_mut().zip(self.memberships.chunks(LANES)) {
            for (lane, &membership) in memberships.iter().enumerate() {
                let mut blackboard = columns.load(lane);
                packs.read(membership, &mut blackboard);
                columns.store(lane, &blackboard);
            }
        }
    }
}

/// Keeps the internal variables even if `change` replaces the whole blackboard: sleeping agents count on their timers.
#[inline(always)]
fn edit<G: Roster, R>(blackboard: &mut G::Blackboard, change: impl FnOnce(&mut G::Blackboard) -> R) -> R {
    let before = *blackboard;
    let result = change(blackboard);
    G::copy_internal_variables(&before, blackboard);
    result
}
