//! Changing a world's sheets.

use alloc::vec::Vec;

use bt_live::patch::Change;

use super::by_id::Member;
use crate::live::{Interpreted, Patch, ReloadError, Report, SavedBrain, Sheets};
use crate::{AgentId, Named, Roster, World};

impl<G: Roster> World<G> {
    /// Takes a file from `bt patch`, between ticks. If it is refused, nothing has changed.
    ///
    /// This is [`Patch::load`] and [`apply`](Self::apply).
    pub fn reload(&mut self, patch: &[u8]) -> Result<Report<G>, ReloadError> {
        Ok(self.apply(Patch::load(patch)?))
    }

    /// Goes on with the sheets of `patch`, in place of the build's or another patch's. It emits nothing.
    ///
    /// Agents keep their variables, cooldowns and `uses`, and a running action keeps its frames and its lock.
    /// `Monster::stats` and the tables change too, for the whole process.
    pub fn apply(&mut self, Patch(new): Patch<G>) -> Report<G> {
        self.assert_intact();
        let old = core::mem::replace(&mut self.live().sheets, new);
        let changes = new.changes_since(old);
        new.publish();
        if !new.is(old) {
            self.set_stats(new.stats);
            let already_interpreted = self.reload_interpreted(new);
            for (&monster, &change) in G::Monster::ALL.iter().zip(&*changes).filter(|it| *it.1 != Change::None) {
                if !self.pool(monster).is_empty() && !new.takes_over(old, monster, change) {
                    self.reload_compiled(monster, old, new);
                }
            }
            already_interpreted.into_iter().for_each(|id| self.compile_if_possible(id));
        }
        let monsters =
            |wanted: &dyn Fn(G::Monster) -> bool| G::Monster::ALL.iter().copied().filter(|&it| wanted(it)).collect();
        Report {
            monsters: monsters(&|monster| changes[monster.index()] != Change::None),
            interpreted: monsters(&|monster| new.change(monster) == Change::Rules),
            tables: new.tables.changed_since(&old.tables),
            client_changed: new.client_hash != old.client_hash,
        }
    }

    /// The patch that it has, if any. A new world has none.
    pub fn patch(&self) -> Option<Patch<G>> {
        self.live.as_ref().map(|live| live.sheets).filter(|sheets| !sheets.is(sheets.of_build())).map(Patch)
    }

    /// [`Roster::CLIENT_HASH`] for the sheets that it has, for [`wire::hello_with`](crate::wire::hello_with).
    pub fn client_hash(&self) -> u64 {
        self.live.as_ref().map_or(G::CLIENT_HASH, |live| live.sheets.client_hash)
    }

    /// How many agents the interpreter ticks.
    pub fn interpreted(&self) -> usize {
        self.live.as_ref().map_or(0, |live| live.interpreted.members.len())
    }

    /// Applies a patch to a restored world, of whose agents these were saved under it. `None` if a brain doesn't fit.
    pub(in crate::world) fn resume_patched(
        &mut self,
        patch: Patch<G>,
        brains: Vec<(AgentId, SavedBrain)>,
    ) -> Option<()> {
        for (id, saved) in brains {
            let row = self.row(id)?;
            let agent =
                Interpreted::from_saved(patch.0, row.monster, row.body.header, saved, &mut self.live().interpreter)?;
            self.start_interpreting(Member { agent, is_recorded: false });
        }
        self.apply(patch);
        Some(())
    }

    /// Gives their ids.
    fn reload_interpreted(&mut self, new: &'static Sheets<G>) -> Vec<AgentId> {
        let ids = Vec::from_iter(self.live().interpreted.members.iter().map(|member| member.agent.header.id));
        for (position, &id) in ids.iter().enumerate() {
            let Some(mut blackboard) = self.blackboard(id) else { continue };
            let live = self.live();
            live.interpreted.members[position].agent.reload(new, &mut blackboard, &mut live.interpreter);
            live.recorder.iter_mut().for_each(|recorder| recorder.end_take(id.to_bits()));
            self.overwrite(id, &blackboard);
        }
        ids
    }

    fn reload_compiled(&mut self, monster: G::Monster, old: &'static Sheets<G>, new: &'static Sheets<G>) {
        let ids = Vec::from_iter(self.pool(monster).ids());
        self.live().interpreted.members.reserve(ids.len());
        for id in ids {
            let Some(mut row) = self.row(id).filter(|_| !self.settings.is_aside(id)) else { continue };
            let interpreter = &mut self.live().interpreter;
            let mut agent = Interpreted::from_compiled(old, (monster, row.body.header, &row.brain), interpreter);
            agent.reload(new, &mut row.body.blackboard, interpreter);
            if let Some(brain) = agent.compiled_brain(interpreter) {
                row.brain = brain;
                self.put(id, &row);
            } else {
                self.overwrite(id, &row.body.blackboard);
                self.start_interpreting(Member { agent, is_recorded: false });
            }
        }
    }
}
