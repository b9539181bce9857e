//! Agents that come into the interpreter, and leave it.

use bt_live::patch::Change;

use super::Live;
use super::by_id::Member;
use crate::body::Body;
use crate::live::{Interpreted, Output, StepKind, Surroundings};
use crate::world::row::Row;
use crate::{Agent, AgentId, Playable, Roster, World};

impl<G: Roster> World<G> {
    /// Brings an agent that has just been stored up to the world's sheets.
    pub(in crate::world) fn admit(&mut self, mut agent: Agent<G>) {
        let (id, live) = (agent.id(), self.live());
        let is_recorded = live.recorded_kinds.contains(&agent.monster);
        if agent.patched.is_some() || live.sheets.change(agent.monster) != Change::None || is_recorded {
            let member = Member { agent: agent.reloaded(&live.sheets), is_recorded };
            self.overwrite(id, &agent.body.blackboard);
            self.start_interpreting(member);
            self.compile_if_possible(id);
        }
    }

    /// Takes over from the compiled tree, unless it has already. `None` if there is no such agent.
    pub(super) fn interpret(&mut self, id: AgentId) -> Option<&mut Member<G>> {
        let row = self.row(id)?;
        let (id, live) = (row.id(), self.live());
        if live.interpreted.get(id).is_none() {
            let agent = Interpreted::from_compiled(&live.sheets, (row.monster, &row.body, &row.brain), &mut live.room);
            self.start_interpreting(Member { agent, is_recorded: false });
        }
        self.live().interpreted.get_mut(id)
    }

    pub(super) fn start_interpreting(&mut self, member: Member<G>) {
        self.set_aside(member.agent.header.id, true);
        self.live().interpreted.insert(member);
    }

    pub(in crate::world) fn stop_interpreting(&mut self, id: AgentId) {
        if let Some(live) = &mut self.live
            && self.storage.find(id).is_some()
            && live.interpreted.remove(id).is_some()
        {
            live.recorder.iter_mut().for_each(|recorder| recorder.end_take(id.to_bits()));
            self.set_aside(id, false);
        }
    }

    /// Hands an agent back to its compiled tree, if nothing keeps it in the interpreter.
    pub(super) fn compile_if_possible(&mut self, id: AgentId) {
        let live = self.live();
        if let Some(Member { agent, is_recorded: false }) = live.interpreted.get(id)
            && let Some(brain) = agent.compiled_brain(&live.sheets, &mut live.room)
            && let (monster, header) = (agent.monster, agent.header)
            && let Some(blackboard) = self.blackboard(id)
        {
            self.stop_interpreting(id);
            self.put(id, &Row { monster, body: Body::alive(blackboard, header), brain });
        }
    }

    /// False, and nothing happens, unless the agent is interpreted.
    pub(in crate::world) fn despawn_interpreted<L>(&mut self, id: AgentId, leaves: &L) -> bool
    where
        G: Playable<L>,
    {
        self.assert_intact();
        let Some((mut blackboard, live)) = self.blackboard(id).zip(self.live.as_deref_mut()) else { return false };
        let Some(Member { agent, is_recorded }) = live.interpreted.get_mut(id) else { return false };
        let (pack_size, recorder) = (self.packs.size(id.slot), live.recorder.as_mut().filter(|_| *is_recorded));
        let (sheets, out, scratch) = (&live.sheets, &mut self.out, &mut Output::default());
        self.poisoned = true;
        agent.step(
            StepKind::Despawn,
            &mut blackboard,
            &mut Surroundings { sheets, leaves, pack_size, out, scratch, recorder },
        );
        self.poisoned = false;
        self.overwrite(id, &blackboard);
        let departed = self.agent(id);
        self.apply_writes();
        self.departed.extend(departed);
        self.remove(id);
        true
    }

    /// What [`take`](Self::take) does for an interpreted agent that holds a token of its pack.
    pub(in crate::world) fn interrupt_for_pack(&mut self, id: AgentId) {
        let member = self.pack(id).and(self.live.is_some().then(|| self.row(id)).flatten());
        let Some((mut row, live)) = member.zip(self.live.as_deref_mut()) else { return };
        if let Some(Member { agent, .. }) = live.interpreted.get_mut(id).filter(|it| it.agent.owes_pack()) {
            let (stats, pack_size) = (live.sheets.stats(row.monster), self.packs.size(id.slot));
            let ended = agent.interrupt(&mut row.body.blackboard, stats, pack_size, &mut self.out);
            row.body.despawned = agent.despawned;
            self.out.despawned.extend(agent.despawned.then_some(id));
            self.report(ended.into_iter(), &row);
            self.overwrite(id, &row.body.blackboard);
            self.apply_writes();
        }
    }
}

impl<G: Roster> Live<G> {
    /// Completes a copy of what the world's storage has of an agent.
    pub(in crate::world) fn copy_out(&self, mut agent: Agent<G>) -> Agent<G> {
        if let Some(member) = self.interpreted.get(agent.id()) {
            agent.adopt(&member.agent, &self.sheets);
        } else if self.sheets.change(agent.monster) != Change::None {
            agent.adopt(&agent.interpreted(&self.sheets), &self.sheets);
        }
        agent
    }
}
