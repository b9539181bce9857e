//! Changing a world's sheets.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

use bt_live::patch::Change;
#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::by_id::Member;
use crate::live::{Interpreted, Patch, ReloadError, Report, Sheets, Transition};
use crate::{AgentId, Named, Roster, World};

impl<G: Roster> World<G> {
    /// Takes a file from `bt patch`, between ticks. If it is refused, nothing has changed.
    ///
    /// This is [`Patch::load`] and [`apply`](Self::apply).
    pub fn reload(&mut self, patch: &[u8]) -> Result<Report<G>, ReloadError> {
        Ok(self.apply(&Patch::load(patch)?))
    }

    /// Goes on with the sheets of `patch`, in place of the build's or another patch's. It emits nothing.
    ///
    /// Agents keep their variables, cooldowns and `uses`, and a running action keeps its frames and its lock.
    /// `Monster::stats` and the tables change too, for the whole process.
    pub fn apply(&mut self, patch: &Patch<G>) -> Report<G> {
        self.assert_intact();
        patch.publish();
        let (new, old) = (&patch.0, self.take_on(&patch.0, |_| true));
        let changes = &new.since(&old).changes;
        let monsters =
            |wanted: &dyn Fn(G::Monster) -> bool| G::Monster::ALL.iter().copied().filter(|&it| wanted(it)).collect();
        Report {
            monsters: monsters(&|monster| changes[monster.index()] != Change::None),
            interpreted: monsters(&|monster| new.interprets(monster)),
            tables: new.tables.changed_since(&old.tables),
            client_changed: new.client_hash != old.client_hash,
        }
    }

    /// The patch that it has, if any. A new world has none.
    pub fn patch(&self) -> Option<Patch<G>> {
        self.live.as_ref().filter(|live| !live.sheets.is(Sheets::built())).map(|live| Patch(live.sheets.clone()))
    }

    /// [`Roster::CLIENT_HASH`] for the sheets that it has, for [`wire::hello_with`](crate::wire::hello_with).
    pub fn client_hash(&self) -> u64 {
        self.live.as_ref().map_or(G::CLIENT_HASH, |live| live.sheets.client_hash)
    }

    /// How many agents the interpreter ticks.
    pub fn interpreted(&self) -> usize {
        self.live.as_ref().map_or(0, |live| live.interpreted.members.len())
    }

    /// Goes on with `new`, and gives the sheets that it had. Compiled agents are left alone unless `carries` holds for
    /// the change to their kind.
    pub(super) fn take_on(&mut self, new: &Arc<Sheets<G>>, carries: impl Fn(Change) -> bool) -> Arc<Sheets<G>> {
        let old = mem::replace(&mut self.live().sheets, new.clone());
        let transition = new.since(&old);
        if !new.is(&old) {
            self.set_sheets(new.clone());
        }
        self.packs.distribute(&mut self.storage);
        let released = self.reload_interpreted(&old, &transition);
        let mut touched = Vec::new();
        for (&monster, &change) in G::Monster::ALL.iter().zip(&transition.changes) {
            let is_touched = change != Change::None && carries(change) && !self.pool(monster).is_empty();
            touched.extend(
                (is_touched && !old.interprets(monster) && !new.takes_over(&old, monster, change)).then_some(monster),
            );
        }
        let room = touched.iter().map(|&monster| self.pool(monster).len()).sum();
        self.live().interpreted.members.reserve(room);
        touched.into_iter().for_each(|monster| self.reload_compiled(monster, [&old, new], &transition));
        // From the back, since the last member takes the place of one that leaves.
        released.into_iter().rev().for_each(|id| self.compile_if_possible(id));
        old
    }

    /// Gives those that the compiled trees can take back.
    fn reload_interpreted(&mut self, old: &Sheets<G>, transition: &Transition) -> Vec<AgentId> {
        let (Some(live), mut released) = (self.live.as_deref_mut(), Vec::new()) else { return Vec::new() };
        let new = &live.sheets;
        for Member { agent, is_recorded } in &mut live.interpreted.members {
            let id = agent.header.id;
            if !agent.sheets.is(new)
                && let Some((chunk, index)) = self.storage.find_mut(id)
            {
                let from_earlier = (!agent.sheets.is(old)).then(|| new.since(&agent.sheets));
                chunk.edit(index, |blackboard| {
                    agent.reload(new, from_earlier.as_deref().unwrap_or(transition), blackboard)
                });
            }
            if *is_recorded {
                live.recorder.iter_mut().for_each(|recorder| recorder.end_take(id.to_bits()));
            } else if agent.fits_build(new) {
                released.push(id);
            }
        }
        released
    }

    fn reload_compiled(&mut self, monster: G::Monster, [old, new]: [&Arc<Sheets<G>>; 2], transition: &Transition) {
        let mut ids = Vec::from_iter(self.pool(monster).ids());
        ids.retain(|&id| !self.settings.is_aside(id));
        let is_direct = transition.migration([old.program(monster), new.program(monster)]).is_idle;
        let mut members = mem::take(&mut self.live().interpreted.members);
        let (first, storage, now) = (members.len(), &self.storage, self.settings.clock());
        let convert = |room: &mut Vec<u8>, &id: &AgentId| {
            let (chunk, index) = storage.find(id).expect("its pool has it");
            let row = &mut chunk.row(index, now);
            let mut agent =
                Interpreted::from_compiled(if is_direct { new } else { old }, (monster, &row.body, &row.brain), room);
            if !is_direct {
                agent.reload(new, transition, &mut row.body.blackboard);
            }
            Member { agent, is_recorded: false }
        };
        #[cfg_attr(not(feature = "threads"), expect(unused_mut))]
        let mut rest = &ids[..];
        #[cfg(feature = "threads")]
        if new.interprets(monster) && self.is_worth_threads(ids.len()) {
            members.par_extend(mem::take(&mut rest).par_iter().map_init(Vec::new, convert));
        }
        let room = &mut Vec::new();
        for id in rest {
            // A member is too large to pass through adapters, so it is judged where it will stay.
            members.push(convert(room, id));
            members.pop_if(|it| it.agent.fits_build(new));
        }

        for (position, member) in members.iter().enumerate().skip(first) {
            self.set_aside(member.agent.header.id, true);
            self.live().interpreted.place(member.agent.header.id, position);
        }
        self.live().interpreted.members = members;
        for &id in ids.iter().take_while(|_| transition.has_new_groups()) {
            let (chunk, index) = self.storage.find_mut(id).expect("its pool has it");
            chunk.edit(index, |blackboard| transition.restart_groups::<G>(blackboard));
        }
    }
}
