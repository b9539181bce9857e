//! Adding, finding, grouping and removing a world's agents.

use bt_rules::random::mix;

use super::row::Row;
use super::{PackId, World};
use crate::body::Despawn;
use crate::{Agent, AgentId, Playable, Roster, playing};

impl<G: Roster> World<G> {
    /// Adds a monster, with a seed that follows from the world's. The first has the world's own, so it fights as it
    /// does in the simulator.
    pub fn spawn(&mut self, monster: G::Monster) -> AgentId {
        let agent = Agent::new(monster, self.seed);
        self.seed = mix(self.seed, 1);
        self.add(agent)
    }

    /// Adds an agent as it is, in mid-action too, under a new id. Refuses one that has despawned.
    pub fn insert(&mut self, agent: Agent<G>) -> Option<AgentId> {
        agent.body.assert_intact();
        (!agent.is_despawned()).then(|| self.add(agent))
    }

    /// Ends an agent: halts whatever it runs, locked or not, and emits `Despawn`. False if there is no such agent.
    pub fn despawn<L>(&mut self, id: AgentId, leaves: &L) -> bool
    where
        G: Playable<L>,
    {
        if self.halts.contains_key(&id) {
            self.halt_leaves(leaves);
        }
        #[cfg(feature = "reload")]
        if self.despawn_interpreted(id, leaves) {
            return true;
        }
        let Some(mut row) = self.row(id) else { return false };
        let (body, stats) = (&mut row.body, self.settings.stats(row.monster));
        self.poisoned = true;
        G::visit(&mut row.brain, Despawn { body, stats, leaves, out: &mut self.out });
        self.poisoned = false;
        self.apply_writes();
        self.remove(id);
        self.departed.push(row.into());
        true
    }

    /// Takes an agent out as it is, with no event, to go on somewhere else.
    ///
    /// There is one exception, so that a pack gets its attack token back. If the agent is in a pack, and plays an action
    /// whose `on_cancel` writes a group variable, whatever it runs is first cancelled, with events.
    pub fn take(&mut self, id: AgentId) -> Option<Agent<G>> {
        #[cfg(feature = "reload")]
        self.interrupt_for_pack(id);
        if let Some(plays) = self.plays_owed_to_pack(id) {
            self.interrupt(id, &plays);
            self.apply_writes();
        }
        let mut agent = self.agent(id)?;
        agent.body.despawned = self.out.despawned.pop().is_some();
        self.remove(id);
        Some(agent)
    }

    /// The agents that despawned on the last tick, or through [`despawn`](Self::despawn) just before or after it, as
    /// they were at their end. Their ids are refused by now, so this is where to find what died, and where.
    pub fn departed(&self) -> &[Agent<G>] {
        &self.departed
    }

    /// Whether the agent is still here.
    pub fn contains(&self, id: AgentId) -> bool {
        self.storage.find(id).is_some()
    }

    /// An agent's kind.
    pub fn monster(&self, id: AgentId) -> Option<G::Monster> {
        self.storage.find(id).map(|(chunk, index)| chunk.monster(index))
    }

    /// A copy of an agent, with all its state.
    pub fn agent(&self, id: AgentId) -> Option<Agent<G>> {
        let mut agent = Agent::from(self.row(id)?);
        agent.keep(self.halts_of(id));
        #[cfg(feature = "reload")]
        if let Some(live) = &self.live {
            return Some(live.copy_out(agent));
        }
        Some(agent)
    }

    /// Each action that an agent is playing, with the frame that it played on the last tick. It copies no variables and
    /// allocates nothing. `leaves` only names their type.
    pub fn playing<L>(&self, id: AgentId, leaves: &L) -> impl Iterator<Item = (G::Action, u32)> + use<G, L>
    where
        G: Playable<L>,
    {
        let is_aside = self.settings.is_aside(id);
        let interpreted = is_aside.then(|| self.agent(id)).flatten().map(|it| it.playing(leaves)).unwrap_or_default();
        let stored = self.storage.find(id).filter(|_| !is_aside);
        let state = stored.map(|(chunk, index)| chunk.brain(index, self.settings.clock()));
        state.into_iter().flat_map(|(age, brain)| playing::frames::<G, L>(brain, age)).chain(interpreted)
    }

    /// The pack that an agent is in.
    pub fn pack(&self, id: AgentId) -> Option<PackId> {
        self.storage.find(id).and(self.packs.id(id.slot))
    }

    /// Moves an agent into a pack, or out of any. False if there is no such agent.
    ///
    /// A pack begins with the group variables of its first member, and ends when the last leaves. An agent that leaves
    /// keeps the values for itself. It plays on, so a token that its action took in one pack is given back in the next.
    pub fn set_pack(&mut self, id: AgentId, pack: Option<PackId>) -> bool {
        let Some(mut blackboard) = self.blackboard(id) else { return false };
        if self.packs.id(id.slot) != pack {
            G::set_pack_size(&mut blackboard, 1);
            self.packs.leave(id.slot);
            pack.inspect(|&pack| self.packs.join(id.slot, pack, &mut blackboard));
            self.overwrite(id, &blackboard);
        }
        true
    }

    /// A copy of an agent, as its next tick would find it.
    pub(super) fn row(&self, id: AgentId) -> Option<Row<G>> {
        self.assert_intact();
        let (chunk, index) = self.storage.find(id)?;
        let mut row = chunk.row(index, self.settings.clock());
        self.packs.read(|| id.slot, &mut row.body.blackboard);
        Some(row)
    }

    /// Replaces all of an agent's variables, and none of its pack's.
    pub(crate) fn overwrite(&mut self, id: AgentId, blackboard: &G::Blackboard) {
        if let Some((chunk, index)) = self.storage.find_mut(id) {
            chunk.edit(index, |old| *old = *blackboard);
        }
    }

    pub(super) fn remove(&mut self, id: AgentId) {
        #[cfg(feature = "reload")]
        self.stop_interpreting(id);
        if let Some(address) = self.storage.address(id) {
            self.halts.remove(&id);
            self.packs.leave(id.slot);
            self.storage.remove(address, self.settings.clock());
        }
    }

    fn add(&mut self, agent: Agent<G>) -> AgentId {
        let id = self.storage.ids.allocate();
        let row = Row::from(agent.with_id(id));
        self.storage.push(&row, &self.settings);
        self.report(agent.ended.as_ref().iter().map_while(|&ended| ended), &row);
        #[cfg(feature = "reload")]
        if self.live.is_some() || agent.patched.is_some() {
            self.admit(agent.with_id(id));
        }
        id
    }
}
