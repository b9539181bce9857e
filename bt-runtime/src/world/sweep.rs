//! Ticking a chunk: a branch-free pass finds the agents for which something can change, and those get the ordinary tick.

use super::Path;
use super::chunk::{Alarm, CAPACITY, Chunk};
use super::instructions::with_widest_instructions;
use crate::brain::{Brain, TRACED_ANYWAY};
use crate::context::Vitals;
use crate::node::Place;
use crate::roster::{Columns, Crowd, LANES, Visitor};
use crate::watch::{Facts, Watch};
use crate::{Context, Events, Roster};

/// One tick of one chunk. Visiting it gives the number of agents that had the ordinary tick.
pub struct Sweep<'a, G: Roster, L> {
    pub chunk: &'a mut Chunk<G>,
    pub stats: &'a G::Stats,
    pub leaves: &'a L,
    pub now: u32,
    pub path: Path,
    pub out: &'a mut Events<G>,
}

impl<G: Roster, L> Visitor<G, L> for Sweep<'_, G, L> {
    type Output = usize;

    fn visit<T: Crowd<G, L>>(mut self, _: &mut Brain<T>) -> usize {
        let (len, mut stirred) = (self.chunk.len(), [0; CAPACITY / LANES]);
        match self.path {
            Path::Vector => with_widest_instructions(
                #[inline(always)]
                || self.sift::<T>(&mut stirred),
            ),
            Path::Portable => self.sift::<T>(&mut stirred),
            Path::Ordinary => return self.tick::<T, false>(0..len),
        }
        let mut indexes = [0; CAPACITY + OVERRUN];
        let count = list_bits(&stirred[..len.div_ceil(LANES)], len, &mut indexes);
        self.tick::<T, true>(indexes[..count].iter().map(widen))
    }
}

impl<G: Roster, L> Sweep<'_, G, L> {
    /// Sets a bit for each agent that needs the ordinary tick, and finishes the tick of all the others.
    #[inline(always)]
    fn sift<T: Crowd<G, L>>(&mut self, stirred: &mut [u64]) {
        let Self { chunk, stats, leaves, now, out, .. } = self;
        let words = const { Facts::words_for(T::SLOTS) };
        for (block, (columns, alarms)) in chunk.columns.iter_mut().zip(&chunk.alarms).enumerate() {
            let triggers = &chunk.triggers[block * words..][..words];
            stirred[block] = sift_block::<G, L, T>(columns, alarms, triggers, stats, leaves, *now, out);
        }
    }

    /// The ordinary tick. With `WATCHED`, each agent then notes what it can sleep through.
    #[inline(never)]
    fn tick<T: Crowd<G, L>, const WATCHED: bool>(self, indexes: impl ExactSizeIterator<Item = usize>) -> usize {
        let Self { chunk, stats, leaves, now, out, .. } = self;
        let (brains, count) = (chunk.brains.typed::<T>(), indexes.len());
        for index in indexes {
            let (block, lane) = (index / LANES, index % LANES);
            let columns = &mut chunk.columns[block];
            let mut cx = Context::new(columns.load(lane), stats, leaves, chunk.tags[index].vitals(now), out);
            let mut tree = brains[index].mount(&mut cx);
            tree.tick::<G, L, TRACED_ANYWAY>(&mut cx);
            columns.store(lane, &cx.blackboard);
            if cx.despawning {
                cx.out.despawned.push(cx.vitals.id);
            } else if WATCHED {
                let mut watch = Watch::NOTHING;
                let quiet = T::watch(*tree.run, Place::ROOT, &cx, &mut watch).is_some();
                let sleep = if quiet { watch.alarm.saturating_sub(cx.now()) } else { 0 };
                chunk.alarms[block][lane] = Alarm::new(now.wrapping_add(1), sleep, watch.effect);
                let words = const { Facts::words_for(T::SLOTS) };
                for word in 0..words {
                    chunk.triggers[block * words + word][lane] = watch.triggers.0[word];
                }
            }
        }
        count
    }
}

/// One small loop for each job: the compiler doesn't vectorize them fused.
#[inline(always)]
fn sift_block<G: Roster, L, T: Crowd<G, L>>(
    columns: &mut G::Columns,
    alarms: &[Alarm; LANES],
    triggers: &[[u32; LANES]],
    stats: &G::Stats,
    leaves: &L,
    now: u32,
    out: &mut Events<G>,
) -> u64 {
    let mut stirred = [false; LANES];
    for lane in 0..LANES {
        let mut facts = Facts::default();
        T::sense(&Context::new(columns.load(lane), stats, leaves, Vitals::default(), out), &mut facts);
        let mut matches = 0;
        for (word, triggers) in triggers.iter().enumerate() {
            matches |= facts.0[word] & triggers[lane];
        }
        stirred[lane] = (matches != 0) | alarms[lane].rings(now);
    }
    for lane in 0..LANES {
        let before = columns.load(lane);
        let mut cx = Context::new(before, stats, leaves, Vitals::default(), out);
        T::routine(alarms[lane].effect(), &mut cx);
        G::settle(&mut cx.blackboard, stats);
        let after = cx.blackboard;
        columns.store(lane, &if stirred[lane] { before } else { after });
    }
    pack_bits(&stirred)
}

#[inline(always)]
fn pack_bits(flags: &[bool; LANES]) -> u64 {
    // Multiplying gathers the low bits of eight bytes in the top byte.
    let gather = |flags: &[bool; 8]| u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | gather(flags))
}

const OVERRUN: usize = 8;

/// Lists the set bits below `len`, and counts them.
///
/// It writes [`OVERRUN`] positions at a time, wanted or not, so that how many bits a word has is rarely a branch.
fn list_bits(words: &[u64], len: usize, positions: &mut [u16; CAPACITY + OVERRUN]) -> usize {
    let mut count = 0;
    for (block, &word) in words.iter().enumerate() {
        let first = block * LANES;
        let mut bits = word & (u64::MAX >> (first + LANES).saturating_sub(len));
        let end = count + bits.count_ones() as usize;
        loop {
            for position in &mut positions[count..count + OVERRUN] {
                *position = first as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
            count += OVERRUN;
        }
        count = end;
    }
    count
}

fn widen(index: &u16) -> usize {
    usize::from(*index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_bits_and_bits_positions() {
        let flags = core::array::from_fn(|lane| lane % 3 == 0);
        let mut positions = [0; CAPACITY + OVERRUN];
        let count = list_bits(&[pack_bits(&flags), 0, u64::MAX], 130, &mut positions);
        assert!(positions[..count].iter().copied().eq((0..64).step_by(3).chain([128, 129])));
        assert_eq!(list_bits(&[u64::MAX; CAPACITY / LANES], CAPACITY, &mut positions), CAPACITY);
    }
}
