//! One tick of one chunk, on any path.

use super::Path;
use super::chunk::{Alarm, Chunk};
use super::instructions::{prefetch, vectorized};
use super::records::Record;
use super::sift::{AwakeList, Sieve};
use crate::brain::{Brain, TRACED_ANYWAY};
use crate::roster::{Columns, LANES, VectorPath, Visitor};
use crate::watch::{ConditionBits, EffectPicker};
use crate::{Context, Events, Roster};

/// Visiting it gives the number of agents that had the ordinary tick.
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

    fn visit<T: VectorPath<G, L>>(mut self, _: &mut Brain<T>) -> usize {
        if self.path == Path::Ordinary {
            self.tick::<T, false>((0..self.chunk.len()).map(|index| (index, index)));
            return self.chunk.len();
        }
        let mut awake = AwakeList::new();
        self.sift::<T>(&mut awake);
        let records = self.chunk.records.typed::<T>();
        awake.scouts().for_each(|index| prefetch(records, index));
        self.tick::<T, true>(awake.with_upcoming());
        self.settle();
        awake.len()
    }
}

impl<G: Roster, L> Sweep<'_, G, L> {
    fn sift<T: VectorPath<G, L>>(&mut self, awake: &mut AwakeList) {
        let Chunk { records, columns, alarms, expected, .. } = &mut *self.chunk;
        let (len, alarms, expected) = (records.len(), &alarms[..], &expected[..]);
        let mut sieve =
            Sieve { stats: self.stats, leaves: self.leaves, now: self.now, picker: EffectPicker::new(), out: self.out };
        vectorized(
            self.path == Path::Vector,
            &mut columns[..],
            #[inline(always)]
            move |blocks| {
                let words = const { ConditionBits::words_for(T::CONDITION_BITS) };
                for (block, (columns, alarms)) in blocks.iter_mut().zip(alarms).enumerate() {
                    let first = block * LANES;
                    let occupied = u64::MAX >> (first + LANES).saturating_sub(len);
                    let bits = sieve.sift::<T>(columns, alarms, &expected[block * words..][..words]);
                    awake.add(first, bits & occupied);
                }
            },
        );
    }

    /// The ordinary tick, for the first index of each pair. With `WATCHED`, the second is prefetched, and each agent
    /// then notes what it can sleep through.
    #[inline(never)]
    fn tick<T: VectorPath<G, L>, const WATCHED: bool>(&mut self, indexes: impl Iterator<Item = (usize, usize)>) {
        let &mut Self { ref mut chunk, stats, leaves, now, ref mut out, .. } = self;
        let Chunk { records, columns, alarms, expected, .. } = &mut **chunk;
        let words = const { ConditionBits::words_for(T::CONDITION_BITS) };
        // Slices of known lengths spare the loop most of its bounds checks.
        let (records, blocks) = (records.typed::<T>(), &mut columns[..]);
        let (alarms, expected) = (&mut alarms[..blocks.len()], &mut expected[..blocks.len() * words]);
        let mut events = core::mem::take(*out);
        for (index, upcoming) in indexes {
            if WATCHED {
                prefetch(records, upcoming);
            }
            let Record { tag, brain } = &mut records[index];
            let (block, lane) = (index / LANES, index % LANES);
            let columns = &mut blocks[block];
            let mut cx = Context::new(columns.load(lane), stats, leaves, tag.header(now), &mut events);
            let was_running = brain.run.is_some();
            let mut tree = brain.bind(&mut cx);
            tree.tick::<G, L, TRACED_ANYWAY>(&mut cx);
            columns.store(lane, &cx.blackboard);
            if cx.despawning {
                cx.out.despawned.push(cx.header.id);
            } else if WATCHED {
                let watch = tree.watch(&cx, was_running);
                let sleep = watch.alarm.saturating_sub(cx.now());
                alarms[block][lane] = Alarm::new(now.wrapping_add(1), sleep, watch.effect);
                for word in 0..words {
                    expected[block * words + word][lane] = watch.expected[word];
                }
            }
        }
        **out = events;
    }

    /// Ends the tick of the sleepers. The others have been through this, and a second time changes nothing.
    fn settle(&mut self) {
        let stats = self.stats;
        vectorized(
            self.path == Path::Vector,
            &mut self.chunk.columns[..],
            #[inline(always)]
            move |blocks| {
                for columns in blocks {
                    for lane in 0..LANES {
                        let mut blackboard = columns.load(lane);
                        G::settle(&mut blackboard, stats);
                        columns.store(lane, &blackboard);
                    }
                }
            },
        );
    }
}
