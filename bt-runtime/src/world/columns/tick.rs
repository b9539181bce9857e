//! One tick of the agents in columns.

use super::ColumnStore;
use super::alarm::Alarm;
use super::awake::AwakeList;
use super::instructions::{prefetch, vectorized};
use super::policy::TreeCost;
use super::records::Record;
use super::vector::VectorPass;
use crate::brain::{Brain, TRACED_ANYWAY};
use crate::roster::{Columns, LANES, UsedColumns, VectorPath, Visitor};
use crate::watch::{ConditionBits, EffectPicker};
use crate::world::settings::{Path, Settings};
use crate::{Context, Events, Playable, Roster};

impl<G: Roster> ColumnStore<G> {
    /// Unless `watched`, every agent gets the ordinary tick, and none goes to sleep. Gives how many got that tick.
    pub fn tick<L>(
        &mut self,
        watched: bool,
        settings: &Settings<G>,
        leaves: &L,
        awake: &mut AwakeList,
        out: &mut Events<G>,
    ) -> usize
    where
        G: Playable<L>,
    {
        let (mut brain, stats) = (G::brain(self.monster), settings.stats(self.monster));
        let defaults = &G::blackboard(stats);
        let mut tick = ColumnTick { store: self, watched, settings, stats, defaults, leaves, awake, out };
        if G::HAS_EACH_TICK {
            tick.each_tick();
        }
        let tree = G::visit(&mut brain, tick);
        if watched && !self.wakes_all {
            self.policy.record::<G>(tree, self.len(), awake.len());
        }
        self.wakes_all = !watched;
        if watched { awake.len() } else { self.len() }
    }
}

struct ColumnTick<'a, G: Roster, L> {
    store: &'a mut ColumnStore<G>,
    watched: bool,
    settings: &'a Settings<G>,
    stats: &'a G::Stats,
    /// Stands in for the variables that aren't loaded.
    defaults: &'a G::Blackboard,
    leaves: &'a L,
    awake: &'a mut AwakeList,
    out: &'a mut Events<G>,
}

impl<G: Roster, L> Visitor<G, L> for ColumnTick<'_, G, L> {
    type Output = TreeCost;

    fn visit<T: VectorPath<G, L>>(mut self, _: &mut Brain<T>) -> TreeCost {
        if self.watched && !self.store.wakes_all {
            self.find_awake::<T>();
            let records = self.store.records.typed::<T>();
            self.awake.first_to_prefetch().for_each(|index| prefetch(records, index));
        } else if self.watched || TRACED_ANYWAY {
            self.awake.fill(self.store.len());
        } else {
            self.tick_quiet::<T>();
        }
        self.tick_awake::<T>();
        TreeCost { conditions: T::CONDITION_BITS, calls_rust: T::CALLS_RUST, is_large: const { T::SHAPE.is_large() } }
    }
}

impl<G: Roster, L> ColumnTick<'_, G, L> {
    fn each_tick(&mut self) {
        let &mut Self { ref mut store, settings, stats, defaults, leaves, ref mut out, .. } = self;
        let now = settings.clock();
        if G::EACH_TICK_DRAWS {
            for index in 0..store.len() {
                let (columns, lane) = (&mut store.blocks[index / LANES], index % LANES);
                let header = store.records.tag(index).header(store.issuer, now);
                let mut cx = Context::new(*defaults, stats, leaves, header, out);
                G::EachTick::load(columns, lane, &mut cx.blackboard);
                G::each_tick(&mut cx);
                G::EachTick::store(columns, lane, &cx.blackboard);
            }
            return;
        }
        let mut pass = VectorPass { stats, defaults, leaves, now, picker: EffectPicker::new(), out };
        vectorized(
            settings.path == Path::Vector,
            &mut store.blocks[..],
            #[inline(always)]
            move |blocks| {
                for columns in blocks {
                    pass.each_tick(columns);
                }
            },
        );
    }

    fn find_awake<T: VectorPath<G, L>>(&mut self) {
        let &mut Self { ref mut store, settings, stats, defaults, leaves, ref mut awake, ref mut out, .. } = self;
        let ColumnStore { records, blocks, alarms, expected, .. } = &mut **store;
        let (len, alarms, expected) = (records.len(), &alarms[..], &expected[..]);
        let mut pass = VectorPass { stats, defaults, leaves, now: settings.clock(), picker: EffectPicker::new(), out };
        awake.clear();
        vectorized(
            settings.path == Path::Vector,
            &mut blocks[..],
            #[inline(always)]
            move |blocks| {
                let words = const { ConditionBits::words_for(T::CONDITION_BITS) };
                for (block, (columns, alarms)) in blocks.iter_mut().zip(alarms).enumerate() {
                    let first = block * LANES;
                    let occupied = u64::MAX >> (first + LANES).saturating_sub(len);
                    let bits = pass.run::<T>(columns, alarms, &expected[block * words..][..words]);
                    awake.add(first, bits & occupied);
                }
            },
        );
    }

    /// The ordinary tick of the agents for which it changes little. The others are listed as awake.
    #[inline(never)]
    fn tick_quiet<T: VectorPath<G, L>>(&mut self) {
        let &mut Self { ref mut store, settings, stats, defaults, leaves, ref mut awake, ref mut out, .. } = self;
        let (now, issuer, records) = (settings.clock(), store.issuer, store.records.typed::<T>());
        awake.clear();
        for (block, (columns, records)) in store.blocks.iter_mut().zip(records.chunks_mut(LANES)).enumerate() {
            let mut others = 0;
            for (lane, Record { tag, brain }) in (0..LANES).zip(records) {
                let mut cx = Context::new(*defaults, stats, leaves, tag.header(issuer, now), out);
                T::load(columns, lane, &mut cx.blackboard);
                if !settings.is_aside(cx.id()) && brain.bind(&mut cx).tick_if_quiet(&mut cx) {
                    T::store(columns, lane, &cx.blackboard);
                } else {
                    others |= 1 << lane;
                }
            }
            awake.add(block * LANES, others);
        }
    }

    /// The ordinary tick, after which a watched agent notes what it can sleep through.
    #[inline(never)]
    fn tick_awake<T: VectorPath<G, L>>(&mut self) {
        let &mut Self { ref mut store, watched, settings, stats, defaults, leaves, ref mut awake, ref mut out } = self;
        let &mut ColumnStore { ref mut records, ref mut blocks, ref mut alarms, ref mut expected, issuer, .. } =
            &mut **store;
        let (now, words) = (settings.clock(), const { ConditionBits::words_for(T::CONDITION_BITS) });
        // Slices of known lengths spare the loop most of its bounds checks.
        let (records, blocks) = (records.typed::<T>(), &mut blocks[..]);
        let (alarms, expected) = (&mut alarms[..blocks.len()], &mut expected[..blocks.len() * words]);
        let mut events = core::mem::take(*out);
        for (index, upcoming) in awake.with_upcoming() {
            prefetch(records, upcoming);
            let Record { tag, brain } = &mut records[index];
            let (header, block, lane) = (tag.header(issuer, now), index / LANES, index % LANES);
            if settings.is_aside(header.id) {
                continue;
            }
            let columns = &mut blocks[block];
            let mut cx = Context::new(*defaults, stats, leaves, header, &mut events);
            gather::<G, T>(columns, lane, &mut cx.blackboard);
            let was_running = brain.run.is_some();
            let mut tree = brain.bind(&mut cx);
            tree.tick_tree::<G, L, TRACED_ANYWAY>(&mut cx);
            write_back::<G, T>(columns, lane, &cx.blackboard);
            if cx.despawning {
                cx.out.despawned.push(cx.id());
            } else if watched {
                let watch = tree.watch(&cx, was_running);
                alarms[block][lane] = Alarm::new(watch.alarm.max(cx.now()).wrapping_add(tag.born), watch.effect);
                for word in 0..words {
                    expected[block * words + word][lane] = watch.expected[word];
                }
            }
        }
        **out = events;
    }
}

/// Loads what a tick of `T` may read.
#[inline(always)]
fn gather<G: Roster, T: UsedColumns<G>>(columns: &G::Columns, lane: usize, blackboard: &mut G::Blackboard) {
    if const { T::CALLS_RUST } {
        gather_all::<G>(columns, lane, blackboard)
    } else {
        T::load(columns, lane, blackboard)
    }
}

#[inline(always)]
fn write_back<G: Roster, T: UsedColumns<G>>(columns: &mut G::Columns, lane: usize, blackboard: &G::Blackboard) {
    if const { T::CALLS_RUST } {
        write_back_all::<G>(columns, lane, blackboard)
    } else {
        T::store(columns, lane, blackboard)
    }
}

/// A function, which the optimizer inlines only for a narrow blackboard, so that trees share the code of a wide one.
#[inline]
fn gather_all<G: Roster>(columns: &G::Columns, lane: usize, blackboard: &mut G::Blackboard) {
    *blackboard = columns.load(lane);
}

#[inline]
fn write_back_all<G: Roster>(columns: &mut G::Columns, lane: usize, blackboard: &G::Blackboard) {
    columns.store(lane, blackboard);
}
