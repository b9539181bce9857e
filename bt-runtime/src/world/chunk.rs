//! A run of agents, in the order of ticking. One thread ticks a chunk.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::columns::{AwakeList, ColumnStore, prefetch};
use super::row::Row;
use super::settings::{Path, Settings};
use crate::body::TickOnce;
use crate::brain::TRACED_ANYWAY;
use crate::roster::{Columns, LANES};
use crate::{AgentId, Events, Named, Playable, Readable, Roster, Writable};

/// About the time of this many sleeping agents goes into one ordinary tick.
const COST_OF_WAKING: usize = 30;

const ROWS_TO_PREFETCH: usize = 24;

/// Its agents are all in `rows`, or all in `columns`.
pub struct Chunk<G: Roster> {
    /// Only a chunk that belongs to one kind has them. Even that may keep its agents in rows while most are awake.
    pub columns: Option<Box<ColumnStore<G>>>,
    pub rows: Vec<Row<G>>,
}

impl<G: Roster> Chunk<G> {
    pub const EMPTY: Self = Self { columns: None, rows: Vec::new() };

    pub fn len(&self) -> usize {
        self.rows.len() + self.columns.as_ref().map_or(0, |columns| columns.len())
    }

    /// The kind that it belongs to, unless it is shared.
    pub fn owner(&self) -> Option<G::Monster> {
        self.columns.as_ref().map(|columns| columns.monster)
    }

    pub fn monster(&self, index: usize) -> G::Monster {
        self.owner().unwrap_or_else(|| self.rows[index].monster)
    }

    /// Where the agents of one kind are, or would be, in a shared chunk.
    pub fn range_of(&self, monster: G::Monster) -> Range<usize> {
        let after = |kind| self.rows.partition_point(|row| row.monster.index() < kind);
        after(monster.index())..after(monster.index() + 1)
    }

    #[inline]
    pub fn id(&self, index: usize) -> AgentId {
        self.in_columns().map_or_else(|| self.rows[index].id(), |columns| columns.id(index))
    }

    pub fn row(&self, index: usize, now: u32) -> Row<G> {
        self.in_columns().map_or_else(|| self.rows[index], |columns| columns.row(index, now))
    }

    /// Asks for what [`row`](Self::row) reads.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        self.in_columns().map_or_else(|| prefetch(&self.rows, index), |columns| columns.prefetch(index));
    }

    /// The agent's age and brain.
    pub fn brain(&self, index: usize, now: u32) -> (u32, G::AnyBrain) {
        let in_rows = || (self.rows[index].body.header.now, self.rows[index].brain);
        self.in_columns().map_or_else(in_rows, |columns| columns.brain(index, now))
    }

    /// Replaces an agent with one of the same kind, which is awake.
    pub fn put(&mut self, index: usize, row: &Row<G>, now: u32) {
        match &mut self.columns {
            Some(columns) if self.rows.is_empty() => columns.put(index, row, now),
            _ => self.rows[index] = *row,
        }
    }

    /// In a chunk of one kind, `index` is one past the end.
    pub fn insert(&mut self, index: usize, row: &Row<G>, now: u32) {
        match &mut self.columns {
            Some(columns) if self.rows.is_empty() => columns.put(index, row, now),
            _ => {
                // Doubling would let thousands of small worlds waste half of their memory.
                if self.rows.len() == self.rows.capacity() {
                    self.rows.reserve_exact(4.max(self.rows.len() / 4));
                }
                self.rows.insert(index, *row);
            }
        }
    }

    /// In a chunk of one kind, `index` is the last.
    pub fn remove(&mut self, index: usize) {
        match &mut self.columns {
            Some(columns) if self.rows.is_empty() => columns.truncate(index),
            _ => _ = self.rows.remove(index),
        }
    }

    #[inline]
    pub fn blackboard(&self, index: usize) -> G::Blackboard {
        match self.block(index) {
            Some(block) => block.load(index % LANES),
            None => self.rows[index].body.blackboard,
        }
    }

    /// The vector path senses a change by itself, so the agent can sleep on.
    #[inline(always)]
    pub fn edit<R>(&mut self, index: usize, change: impl FnOnce(&mut G::Blackboard) -> R) -> R {
        let Some(block) = Self::block_mut(&mut self.columns, index) else {
            return change(&mut self.rows[index].body.blackboard);
        };
        let mut blackboard = block.load(index % LANES);
        let result = change(&mut blackboard);
        block.store(index % LANES, &blackboard);
        result
    }

    #[inline]
    pub fn get<V: Readable<G>>(&self, index: usize) -> V::Value {
        match self.block(index) {
            Some(block) => V::column(block)[index % LANES],
            None => V::field(&self.rows[index].body.blackboard),
        }
    }

    #[inline]
    pub fn set<V: Writable<G>>(&mut self, index: usize, value: V::Value) {
        match Self::block_mut(&mut self.columns, index) {
            Some(block) => V::column_mut(block)[index % LANES] = value,
            None => *V::field_mut(&mut self.rows[index].body.blackboard) = value,
        }
    }

    pub fn move_to_columns(&mut self, now: u32) {
        if let Some(columns) = &mut self.columns {
            self.rows.iter().enumerate().for_each(|(index, row)| columns.put(index, row, now));
            self.rows.clear();
        }
    }

    /// Gives the work done, in sleeping agents. `awake` is room that the chunks of one thread share.
    #[inline]
    pub fn tick<L>(
        &mut self,
        settings: &Settings<G>,
        leaves: &L,
        awake: &mut Option<AwakeList>,
        out: &mut Events<G>,
    ) -> usize
    where
        G: Playable<L>,
    {
        #[cfg(feature = "reload")]
        if self.owner().zip(settings.sheets.as_ref()).is_some_and(|(monster, sheets)| sheets.interprets(monster)) {
            return 0;
        }
        if let Some(work) = self.tick_columns(settings, leaves, awake, out) {
            return work;
        }
        // A small world's rows are too few for the processor to see that they are read in order.
        (0..self.rows.len().min(ROWS_TO_PREFETCH)).for_each(|index| prefetch(&self.rows, index));
        for Row { monster, body, brain } in &mut self.rows {
            if settings.is_aside(body.header.id) {
                continue;
            }
            G::visit(brain, TickOnce::<G, L, TRACED_ANYWAY> { body, stats: settings.stats(*monster), leaves, out });
            if body.despawned {
                out.despawned.push(body.header.id);
            }
        }
        self.rows.len() * COST_OF_WAKING
    }

    /// `None` if the agents are in rows for this tick. Both layouts keep their memory, so that changing allocates once.
    #[inline]
    fn tick_columns<L>(
        &mut self,
        settings: &Settings<G>,
        leaves: &L,
        awake: &mut Option<AwakeList>,
        out: &mut Events<G>,
    ) -> Option<usize>
    where
        G: Playable<L>,
    {
        let columns = self.columns.as_mut()?;
        let watched = settings.path != Path::Ordinary && (columns.policy.next() || settings.forces_columns);
        if !watched && columns.policy.prefers_rows() {
            self.rows.extend((0..columns.len()).map(|index| columns.row(index, settings.clock())));
            columns.truncate(0);
            columns.wakes_all = true;
            return None;
        }
        self.move_to_columns(settings.clock());
        let woken =
            self.columns.as_mut()?.tick(watched, settings, leaves, awake.get_or_insert_with(AwakeList::new), out);
        Some(self.len() + woken * COST_OF_WAKING)
    }

    #[inline]
    fn in_columns(&self) -> Option<&ColumnStore<G>> {
        self.columns.as_deref().filter(|_| self.rows.is_empty())
    }

    #[inline]
    fn block(&self, index: usize) -> Option<&G::Columns> {
        self.columns.as_ref()?.blocks.get(index / LANES)
    }

    #[inline]
    fn block_mut(columns: &mut Option<Box<ColumnStore<G>>>, index: usize) -> Option<&mut G::Columns> {
        columns.as_mut()?.blocks.get_mut(index / LANES)
    }
}
