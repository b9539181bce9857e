//! Ending actions between a world's ticks.

use alloc::vec::Vec;

use super::World;
use super::row::Row;
use crate::interrupt::{self, Ended, Owed, Play};
use crate::{AgentId, Playable, Roster};

impl<G: Roster> World<G> {
    /// What an agent plays, if its pack would miss the `on_cancel` of any of it.
    pub(super) fn plays_owed_to_pack(&self, id: AgentId) -> Option<Vec<Play<G::Action>>> {
        self.pack(id).filter(|_| !G::RELEASING_ACTIONS.is_empty() && !self.settings.is_aside(id))?;
        let plays = interrupt::plays::<G>(self.row(id)?.brain);
        plays.iter().find(|play| G::RELEASING_ACTIONS.contains(&play.action))?;
        let named = |Play { action, start, speed }| Some(Play { action: G::action_of_type(action)?, start, speed });
        Some(plays.into_iter().filter_map(named).collect())
    }

    /// Ends `plays`, and stops whatever else the agent runs. Group writes and a despawn wait in `out`, as after a tick.
    pub(super) fn interrupt(&mut self, id: AgentId, plays: &[Play<G::Action>]) {
        let Some(mut row) = self.row(id) else { return };
        let stats = self.settings.stats(row.monster);
        let ended = interrupt::interrupt(&mut row.body, &mut row.brain, stats, plays, &mut self.out);
        self.report(ended.into_iter(), &row);
        self.put_back(&row);
    }

    /// Emits the events that an agent owes. Its halts wait for the next call that has the leaves.
    pub(super) fn report(&mut self, ended: impl Iterator<Item = Ended<G::Action>>, row: &Row<G>) {
        let halts = interrupt::report(ended, &row.body, &mut self.out);
        if !halts.is_empty() {
            self.halts.entry(row.id()).or_default().extend(halts);
        }
    }

    /// The halts that wait for one agent, to go with a copy of it.
    pub(super) fn halts_of(&self, id: AgentId) -> impl Iterator<Item = Ended<G::Action>> {
        self.halts.get(&id).into_iter().flatten().map(|&action| Ended { action, frame: 0, owed: Owed::Halt })
    }

    /// Calls the leaves for all the halts that wait.
    #[cold]
    pub(super) fn halt_leaves<L>(&mut self, leaves: &L)
    where
        G: Playable<L>,
    {
        while let Some((id, halts)) = self.halts.pop_first() {
            let Some(mut row) = self.row(id) else { continue };
            self.poisoned = true;
            interrupt::halt_leaves(&halts, &mut row.body, self.settings.stats(row.monster), leaves, &mut self.out);
            self.poisoned = false;
            self.put_back(&row);
        }
        self.apply_writes();
        self.move_to_departed();
    }

    fn put_back(&mut self, row: &Row<G>) {
        if let Some((chunk, index)) = self.storage.find_mut(row.id()) {
            chunk.put(index, row, self.settings.clock());
            self.out.despawned.extend(row.body.despawned.then_some(row.id()));
        }
    }
}
