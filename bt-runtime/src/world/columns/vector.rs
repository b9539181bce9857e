//! The branch-free pass that finds the agents for which something can change, and keeps the others up to date.

use super::alarm::Alarm;
use super::instructions::top_bits;
use crate::context::Header;
use crate::roster::{LANES, UsedColumns, VectorPath};
use crate::watch::{ConditionBits, EffectPicker, changed_bits};
use crate::{Context, Events, Roster};

/// What is the same for every block of a chunk.
pub struct VectorPass<'a, G: Roster, L> {
    pub stats: &'a G::Stats,
    /// Stands in for the variables that aren't loaded.
    pub defaults: &'a G::Blackboard,
    pub leaves: &'a L,
    pub now: u32,
    pub picker: EffectPicker,
    /// Stays empty. A context needs one.
    pub out: &'a mut Events<G>,
}

impl<G: Roster, L> VectorPass<'_, G, L> {
    /// Assigns the `each_tick` cells, none of which may draw.
    #[inline(always)]
    pub fn each_tick(&mut self, columns: &mut G::Columns) {
        for lane in 0..LANES {
            let mut cx = self.context::<G::EachTick>(columns, lane);
            G::each_tick(&mut cx);
            G::EachTick::store(columns, lane, &cx.blackboard);
        }
    }

    /// Gives a bit for each agent that needs the ordinary tick, and does the whole tick of the others.
    ///
    /// There is one small loop for each job: the compiler doesn't vectorize them fused.
    #[inline(always)]
    pub fn run<T: VectorPath<G, L>>(
        &mut self,
        columns: &mut G::Columns,
        alarms: &[Alarm; LANES],
        expected: &[[u32; LANES]],
    ) -> u64 {
        // The effect of a sleeper, and all ones for the others.
        let mut effects = [0; LANES];
        for lane in 0..LANES {
            let (cx, mut conditions) = (self.context::<T>(columns, lane), ConditionBits::default());
            T::evaluate(&cx, &mut conditions);
            let mut changed = u32::from(G::needs_sync(&cx.blackboard));
            for (word, expected) in expected.iter().enumerate() {
                changed |= changed_bits(conditions.0[word], expected[lane]);
            }
            let sleeps = (changed == 0) & !alarms[lane].rings(self.now);
            effects[lane] = alarms[lane].effect() | u32::from(!sleeps).wrapping_neg();
        }
        let picker = self.picker;
        for (lane, &effect) in effects.iter().enumerate() {
            let mut cx = self.context::<T>(columns, lane);
            T::apply_effects(picker.only(effect), &mut cx);
            T::store(columns, lane, &cx.blackboard);
        }
        for (lane, &effect) in effects.iter().enumerate() {
            let mut blackboard = self.context::<T>(columns, lane).blackboard;
            G::settle_if(picker.only(u32::from(effect.cast_signed() >= 0)), &mut blackboard, self.stats);
            T::store(columns, lane, &blackboard);
        }
        top_bits(&effects)
    }

    #[inline(always)]
    fn context<U: UsedColumns<G>>(&mut self, columns: &G::Columns, lane: usize) -> Context<'_, G, L> {
        let mut cx = Context::new(*self.defaults, self.stats, self.leaves, Header::default(), self.out);
        U::load(columns, lane, &mut cx.blackboard);
        cx
    }
}
