//! Saving and restoring a world.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::World;
use super::ids::{Ids, Vacancies};
use crate::id::Issuer;
use crate::snapshot::{Agents, Subject, open, seal};
use crate::{OnChange, PackId, Roster, SnapshotError};

#[derive(Serialize, Deserialize)]
struct SavedWorld {
    now: u64,
    seed: u64,
    vacancies: Vacancies,
    /// In the order of ticking. Each has its pack's values.
    agents: Agents,
    /// One for each agent.
    packs: Vec<Option<PackId>>,
}

impl<G: Roster> World<G> {
    /// The whole world as bytes that any process can [`restore`](Self::restore). Undrained events are left out.
    pub fn snapshot(&self) -> Vec<u8> {
        let saved = SavedWorld {
            now: self.now(),
            seed: self.seed,
            vacancies: self.storage.ids.vacancies.clone(),
            agents: Agents::save(self.ids().filter_map(|id| self.agent(id))),
            packs: self.ids().map(|id| self.pack(id)).collect(),
        };
        seal(Subject::World, &saved)
    }

    /// The world of a [`snapshot`](Self::snapshot), with the same ids. It goes on exactly as that one would have.
    pub fn restore(snapshot: &[u8], on_change: OnChange) -> Result<Self, SnapshotError> {
        let SavedWorld { now, seed, vacancies, agents, packs } = open(Subject::World, snapshot)?;
        let ids = Ids::restore(Issuer::UNKNOWN, vacancies, agents.ids()).ok_or(SnapshotError::Corrupt)?;
        if packs.len() != ids.len() || now > u64::MAX / 2 {
            return Err(SnapshotError::Corrupt);
        }
        let mut world = Self::new(seed);
        (world.settings.now, world.storage.ids) = (now, ids);
        for (agent, pack) in agents.restore::<G>(on_change)?.zip(packs) {
            let agent = agent?;
            world.storage.push(&agent.into(), &world.settings);
            world.set_pack(agent.id(), pack);
        }
        Ok(world)
    }
}
