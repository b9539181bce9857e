//! The calls that add, find, group and remove agents.

use super::failure::{Code, Failure, Result};
use super::names::{self, number};
use super::{Length, Library, Out};
use crate::{AgentId, PackId, Playable};

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    pub fn spawn(&self, world: u64, monster: i32, agent: Out<u64>) -> Result {
        self.with(world, |zone| agent.put(|| Ok(zone.spawn(names::monster::<G>(monster)?).to_bits())))
    }

    pub fn despawn(&self, world: u64, agent: u64) -> Result {
        self.with(world, |zone| zone.despawn(AgentId::from_bits(agent)).then_some(()).ok_or_else(|| no_agent(agent)))
    }

    pub fn monster(&self, world: u64, agent: u64, monster: Out<i32>) -> Result {
        let id = AgentId::from_bits(agent);
        self.with(world, |zone| monster.put(|| zone.world.monster(id).map(number).ok_or_else(|| no_agent(agent))))
    }

    pub fn join_pack(&self, world: u64, agent: u64, pack: u64) -> Result {
        self.set_pack(world, agent, Some(PackId(pack)))
    }

    pub fn leave_pack(&self, world: u64, agent: u64) -> Result {
        self.set_pack(world, agent, None)
    }

    pub fn pool(&self, world: u64, monster: i32, agents: Out<u64>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| {
            let pool = zone.world.pool(names::monster::<G>(monster)?);
            agents.fill(capacity, count, pool.len(), pool.ids().map(AgentId::to_bits))
        })
    }

    fn set_pack(&self, world: u64, agent: u64, pack: Option<PackId>) -> Result {
        let id = AgentId::from_bits(agent);
        self.with(world, |zone| zone.world.set_pack(id, pack).then_some(()).ok_or_else(|| no_agent(agent)))
    }
}

pub fn no_agent(agent: u64) -> Failure {
    Code::Agent.because(format_args!("this world has no agent {agent}: it has despawned, or was never here"))
}
