//! A world's agents in the order of ticking, in chunks. Nothing here grows with the kinds that the game has.
//!
//! Kinds with few agents share chunks of rows, sorted by kind. A kind with many has chunks of its own, of which all
//! but the last are full. The agents of one kind are never in both, nor in two shared chunks.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::chunk::Chunk;
use super::columns::{CAPACITY, ColumnStore};
use super::ids::{Address, Ids};
use super::row::Row;
use super::settings::Settings;
use crate::{AgentId, Named, Roster};

/// A kind gets its own chunk with this many agents.
const ENOUGH_FOR_COLUMNS: usize = 32;

/// A shared chunk is split above this length, since an insertion moves the rows after it.
const MAX_SHARED: usize = 3 * ENOUGH_FOR_COLUMNS;

pub struct Storage<G: Roster> {
    /// By their numbers, which stay the same while others come and go.
    pub chunks: Vec<Chunk<G>>,
    /// The numbers of those that have agents.
    pub order: Vec<u32>,
    /// Those of the others. The last keeps its memory, so that a count that hovers at a chunk's edge allocates nothing.
    vacant: Vec<u32>,
    pub ids: Ids,
}

/// Where the agents of one kind are.
#[derive(Clone, Copy, Default)]
pub struct Span {
    /// The position in `order` of the first chunk.
    position: usize,
    /// The index there of the first agent.
    first: usize,
    pub len: usize,
}

impl Span {
    /// For each chunk: its position in `order`, the indexes there, and how many agents of the span come before.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = (usize, Range<usize>, usize)> {
        (0..self.len).step_by(CAPACITY).map(move |before| {
            (self.position + before / CAPACITY, self.first..self.first + CAPACITY.min(self.len - before), before)
        })
    }
}

impl<G: Roster> Storage<G> {
    pub fn new(ids: Ids) -> Self {
        Self { chunks: Vec::new(), order: Vec::new(), vacant: Vec::new(), ids }
    }

    #[inline]
    pub fn address(&self, id: AgentId) -> Option<Address> {
        self.ids.address(id).filter(|address| address.chunk() < self.chunks.len())
    }

    /// The chunk that has an agent, and its index there.
    #[inline]
    pub fn find(&self, id: AgentId) -> Option<(&Chunk<G>, usize)> {
        let address = self.ids.address(id)?;
        Some((self.chunks.get(address.chunk())?, address.index()))
    }

    #[inline]
    pub fn find_mut(&mut self, id: AgentId) -> Option<(&mut Chunk<G>, usize)> {
        let address = self.ids.address(id)?;
        Some((self.chunks.get_mut(address.chunk())?, address.index()))
    }

    /// The chunk at a position in `order`.
    #[inline]
    pub fn at(&self, position: usize) -> &Chunk<G> {
        &self.chunks[self.order[position] as usize]
    }

    #[inline]
    pub fn at_mut(&mut self, position: usize) -> &mut Chunk<G> {
        &mut self.chunks[self.order[position] as usize]
    }

    pub fn span(&self, monster: G::Monster) -> Span {
        let Some(last) = self.chunks_below(monster.index() + 1).checked_sub(1) else { return Span::default() };
        let chunk = self.at(last);
        if chunk.owner() == Some(monster) {
            let position = self.chunks_below(monster.index());
            return Span { position, first: 0, len: (last - position) * CAPACITY + chunk.len() };
        }
        let range = chunk.range_of(monster);
        Span { position: last, first: range.start, len: range.len() }
    }

    /// Adds an agent as the last of its kind.
    pub fn push(&mut self, row: &Row<G>, settings: &Settings<G>) {
        let position = self.make_room(row.monster);
        let chunk = self.at_mut(position);
        let is_shared = chunk.owner().is_none();
        let run = if is_shared { chunk.range_of(row.monster) } else { 0..chunk.len() };
        chunk.insert(run.end, row, settings.clock());
        self.place(position, run.end);
        if !is_shared {
            return;
        }
        if run.len() + 1 >= ENOUGH_FOR_COLUMNS || settings.forces_columns {
            self.give_own_chunk(row.monster, settings.clock());
        } else if let chunk = self.at(position)
            && chunk.len() > MAX_SHARED
        {
            self.split(position, chunk.range_of(chunk.monster(MAX_SHARED / 2)).start);
        }
    }

    /// Takes an agent out, and releases its id. The last of its kind takes its place.
    pub fn remove(&mut self, address: Address, now: u32) {
        let chunk = &self.chunks[address.chunk()];
        let (id, span) = (chunk.id(address.index()), self.span(chunk.monster(address.index())));
        let (position, index) = (span.position + (span.len - 1) / CAPACITY, span.first + (span.len - 1) % CAPACITY);
        let last = self.at(position).row(index, now);
        self.chunks[address.chunk()].put(address.index(), &last, now);
        self.ids.place(last.id(), address);
        self.ids.release(id);
        self.at_mut(position).remove(index);
        self.place(position, index);
        if self.at(position).len() == 0 {
            if let Some(&older) = self.vacant.last() {
                self.chunks[older as usize] = Chunk::EMPTY;
            }
            self.vacant.push(self.order.remove(position));
        }
    }

    /// Moves a kind out of its shared chunk, if it is in one.
    pub fn give_own_chunk(&mut self, monster: G::Monster, now: u32) {
        let Span { position, first, len } = self.span(monster);
        if len > 0 && self.at(position).owner().is_none() {
            self.split(position, first + len);
            self.split(position, first);
            let columns = Box::new(ColumnStore::new(monster, self.ids.issuer));
            let chunk = self.at_mut(position + usize::from(first > 0));
            chunk.columns = Some(columns);
            chunk.move_to_columns(now);
            chunk.rows = Vec::new();
        }
    }

    /// How many chunks begin with a kind below this one.
    fn chunks_below(&self, kind: usize) -> usize {
        self.order.partition_point(|&number| self.chunks[number as usize].monster(0).index() < kind)
    }

    /// The position of the chunk that takes the next agent of a kind. It may be a new and empty one.
    fn make_room(&mut self, monster: G::Monster) -> usize {
        let next = self.chunks_below(monster.index() + 1);
        match next.checked_sub(1).map(|last| self.at(last)) {
            Some(last) if last.owner().is_none_or(|owner| owner == monster && last.len() < CAPACITY) => {
                return next - 1;
            }
            Some(last) if last.owner() == Some(monster) => self.add_chunk(next, Some(monster)),
            _ if next < self.order.len() && self.at(next).owner().is_none() => {}
            _ => self.add_chunk(next, None),
        }
        next
    }

    fn add_chunk(&mut self, position: usize, owner: Option<G::Monster>) {
        let number = self.vacant.pop().unwrap_or_else(|| {
            assert!(self.chunks.len() < Address::NOWHERE.chunk(), "the world is full");
            if self.chunks.is_empty() {
                self.chunks.reserve_exact(1);
            }
            self.chunks.push(Chunk::EMPTY);
            self.chunks.len() as u32 - 1
        });
        self.order.insert(position, number);
        let chunk = &mut self.chunks[number as usize];
        if chunk.owner() != owner {
            let columns = owner.map(|monster| Box::new(ColumnStore::new(monster, self.ids.issuer)));
            *chunk = Chunk { columns, rows: Vec::new() };
        }
    }

    /// Moves the rows of a shared chunk from `index` on to a new one, unless either would be empty.
    fn split(&mut self, position: usize, index: usize) {
        let rows = &mut self.at_mut(position).rows;
        if (1..rows.len()).contains(&index) {
            let tail = rows.split_off(index);
            rows.shrink_to_fit();
            self.add_chunk(position + 1, None);
            self.at_mut(position + 1).rows = tail;
            self.place(position + 1, 0);
        }
    }

    /// Tells the ids where a chunk's agents are, from `first` on.
    fn place(&mut self, position: usize, first: usize) {
        let number = self.order[position] as usize;
        let chunk = &self.chunks[number];
        (first..chunk.len()).for_each(|index| self.ids.place(chunk.id(index), Address::new(number, index)));
    }
}
