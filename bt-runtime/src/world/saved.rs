//! Saving and restoring a world.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::World;
use super::ids::{Ids, Vacancies};
use super::row::Row;
use crate::id::Issuer;
use crate::snapshot::{Additions, Agents, Opened, Restored, Subject, seal};
use crate::{AgentId, OnChange, PackId, Roster, SnapshotError};

/// All that format version 1 has.
#[derive(Serialize, Deserialize)]
pub struct SavedWorld {
    now: u64,
    seed: u64,
    vacancies: Vacancies,
    /// In the order of ticking. Each has its pack's values.
    pub agents: Agents,
    /// One for each agent.
    packs: Vec<Option<PackId>>,
}

impl<G: Roster> World<G> {
    /// The whole world as bytes that any process can [`restore`](Self::restore). Undrained events are left out.
    pub fn snapshot(&self) -> Vec<u8> {
        self.assert_intact();
        #[cfg_attr(not(feature = "reload"), expect(unused_mut))]
        let (mut agents, mut additions) = Agents::save(self.ids().filter_map(|id| self.agent(id)));
        #[cfg(feature = "reload")]
        let reloads = self.save_live(&mut agents, &mut additions);
        #[cfg(not(feature = "reload"))]
        let reloads = Default::default();
        let saved = SavedWorld {
            now: self.now(),
            seed: self.seed,
            vacancies: self.storage.ids.vacancies.clone(),
            agents,
            packs: self.ids().map(|id| self.pack(id)).collect(),
        };
        seal(Subject::World, &saved, &(self.storage.ids.issuer, additions), &reloads)
    }

    /// The world of a [`snapshot`](Self::snapshot), with the same ids. It goes on exactly as that one would have.
    ///
    /// The ends of the actions that [`OnChange::Restart`] cut short are its first events.
    pub fn restore(snapshot: &[u8], on_change: OnChange) -> Result<Self, SnapshotError> {
        #[cfg(feature = "reload")]
        return Self::restore_live(None, snapshot, on_change);
        #[cfg(not(feature = "reload"))]
        Self::from_saved(crate::snapshot::open(Subject::World, snapshot)?, on_change)
    }

    pub(super) fn from_saved(
        Opened { contents: saved, additions, .. }: Opened<SavedWorld, (Issuer, Additions)>,
        on_change: OnChange,
    ) -> Result<Self, SnapshotError> {
        let (SavedWorld { now, seed, vacancies, agents, packs }, (issuer, additions)) = (saved, additions.unzip());
        let issuer = issuer.unwrap_or(Issuer::UNKNOWN);
        let ids = Ids::restore(issuer, vacancies, agents.ids()).ok_or(SnapshotError::Corrupt)?;
        if packs.len() != ids.len() || now > u64::MAX / 2 {
            return Err(SnapshotError::Corrupt);
        }
        let (mut world, mut restarted) = (Self::new(seed), Vec::new());
        (world.settings.now, world.storage.ids) = (now, ids);
        for (restored, pack) in agents.restore::<G>(additions, on_change)?.zip(packs) {
            let Restored { agent, interrupted, ended } = restored?;
            let id = AgentId { issuer, ..agent.id() };
            let mut row = Row::from(agent.with_id(id));
            // A world saves none that has despawned.
            row.body.despawned = false;
            world.storage.push(&row, &world.settings);
            world.set_pack(id, pack);
            world.report(ended.into_iter(), &row);
            restarted.extend((!interrupted.is_empty()).then_some((id, interrupted)));
        }
        // Effects read the packs, which are whole only now.
        for (id, plays) in restarted {
            world.interrupt(id, &plays);
        }
        world.apply_writes();
        world.move_to_departed();
        Ok(world)
    }
}
