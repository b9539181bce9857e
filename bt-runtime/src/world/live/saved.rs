//! Snapshots of worlds and agents that have had a reload.

use bt_live::patch::Change;

use super::by_id::Member;
use crate::id::Issuer;
use crate::live::{Interpreted, Patch, Sheets};
use crate::snapshot::{Additions, Agents, Opened, Reloads, Subject, open, patched};
use crate::world::saved::SavedWorld;
use crate::{Agent, OnChange, Roster, SnapshotError, World};

impl<G: Roster> World<G> {
    /// [`restore`](Self::restore), for a world that is to have `patch`. Its snapshot may be from before or after that.
    pub fn restore_with(patch: &Patch<G>, snapshot: &[u8], on_change: OnChange) -> Result<Self, SnapshotError> {
        Self::restore_live(Some(patch), snapshot, on_change)
    }

    /// Corrects what has been saved of the agents' compiled parts.
    pub(in crate::world) fn save_live(&self, agents: &mut Agents, additions: &mut Additions) -> Reloads {
        let copies = self.ids().filter_map(|id| self.agent(id));
        self.live.as_ref().map(|live| patched::save(agents, additions, &live.sheets, copies)).unwrap_or_default()
    }

    pub(in crate::world) fn restore_live(
        patch: Option<&Patch<G>>,
        snapshot: &[u8],
        on_change: OnChange,
    ) -> Result<Self, SnapshotError> {
        let mut opened: Opened<SavedWorld, (Issuer, Additions)> = open(Subject::World, snapshot)?;
        let Opened { contents, additions, reloads } = &mut opened;
        let (is_patched, additions) = (reloads.is_patched, additions.as_mut().map(|it| &mut it.1));
        let brains = patched::take_brains(&mut contents.agents, additions, reloads, patch)?;
        let mut world = Self::from_saved(opened, on_change)?;
        if patch.is_none() && brains.is_empty() {
            return Ok(world);
        }
        for (id, saved) in brains {
            let mut row = world.row(id).ok_or(SnapshotError::Corrupt)?;
            let agent = Interpreted::from_saved(saved, row.monster, &mut row.body).ok_or(SnapshotError::Corrupt)?;
            world.overwrite(id, &row.body.blackboard);
            world.start_interpreting(Member { agent, is_recorded: false });
        }
        patch.inspect(|patch| patch.publish());
        // After a reload, what compiled agents run has started with the patch's stats.
        let carries = |change| !is_patched || change == Change::Rules;
        world.take_on(patch.map_or(Sheets::built(), |it| &it.0), carries);
        Ok(world)
    }
}

impl<G: Roster> Agent<G> {
    /// [`World::restore_with`] for an agent on its own.
    pub fn restore_with(patch: &Patch<G>, snapshot: &[u8], on_change: OnChange) -> Result<Self, SnapshotError> {
        Self::restore_live(Some(patch), snapshot, on_change)
    }

    pub(crate) fn save_live(&self, agents: &mut Agents, additions: &mut Additions) -> Reloads {
        self.patched.map(|it| patched::save(agents, additions, &it.latest(), [*self].into_iter())).unwrap_or_default()
    }

    pub(crate) fn restore_live(
        patch: Option<&Patch<G>>,
        snapshot: &[u8],
        on_change: OnChange,
    ) -> Result<Self, SnapshotError> {
        let mut opened: Opened<Agents, Additions> = open(Subject::Agent, snapshot)?;
        let Opened { contents, additions, reloads } = &mut opened;
        let (is_patched, brains) =
            (reloads.is_patched, patched::take_brains(contents, additions.as_mut(), reloads, patch)?);
        let mut agent = Self::from_saved(opened, on_change)?;
        let latest = || patch.map_or(Sheets::built(), |it| &it.0);
        if let Some((_, saved)) = brains.into_iter().next() {
            let mut interpreted =
                Interpreted::from_saved(saved, agent.monster, &mut agent.body).ok_or(SnapshotError::Corrupt)?;
            interpreted.reload(latest(), &latest().since(&interpreted.sheets), &mut agent.body.blackboard);
            agent.adopt(&interpreted, latest());
        } else if is_patched && latest().change(agent.monster) == Change::Stats {
            agent.adopt(&agent.interpreted(latest()), latest());
        }
        patch.inspect(|patch| agent.apply(patch));
        Ok(agent)
    }
}
