//! Agents that come into the interpreter, and leave it.

use bt_live::patch::Change;

use super::Live;
use super::by_id::Member;
use crate::live::{Interpreted, Interpreter, Packed, Sheets, StepKind, Surroundings, respawn};
use crate::{Agent, AgentId, Named, Playable, Roster, World};

impl<G: Roster> World<G> {
    /// Brings an agent that has just been stored up to the world's sheets.
    pub(in crate::world) fn admit(&mut self, mut agent: Agent<G>) {
        let (id, monster, live) = (agent.id(), agent.monster, self.live());
        let (old, new) = (agent.sheets(), live.sheets);
        let is_recorded = live.recorded_kinds.contains(&monster);
        let change = if old.is(new) { Change::None } else { new.changes_since(old)[monster.index()] };
        if agent.patched.is_none() && change == Change::None && !is_recorded {
            return;
        }
        let mut interpreted = agent.interpreted(old);
        if agent.age() == 0 {
            respawn(old, new, monster, &mut agent.body.blackboard);
        }
        interpreted.reload(new, &mut agent.body.blackboard, &mut live.interpreter);
        self.overwrite(id, &agent.body.blackboard);
        self.start_interpreting(Member { agent: interpreted, is_recorded });
        self.compile_if_possible(id);
    }

    /// Takes over from the compiled tree, unless it has already. `None` if there is no such agent.
    pub(super) fn interpret(&mut self, id: AgentId) -> Option<&mut Member<G>> {
        let row = self.row(id)?;
        let (id, live) = (row.id(), self.live());
        if live.interpreted.get(id).is_none() {
            let parts = (row.monster, row.body.header, &row.brain);
            let agent = Interpreted::from_compiled(live.sheets, parts, &mut live.interpreter);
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
        if let Some(Member { agent, is_recorded: false }) = live.interpreted.get_mut(id)
            && let Some(brain) = agent.compiled_brain(&mut live.interpreter)
            && let header = agent.header
            && let Some(mut row) = self.row(id)
        {
            (row.body.header, row.brain) = (header, brain);
            self.stop_interpreting(id);
            self.put(id, &row);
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
        let around = &mut Surroundings { leaves, pack_size, out: &mut self.out, recorder };
        self.poisoned = true;
        agent.step(StepKind::Despawn, &mut blackboard, &mut live.interpreter, around);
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
        let (Some(Member { agent, .. }), interpreter) = (live.interpreted.get_mut(id), &mut live.interpreter) else {
            return;
        };
        if agent.owes_pack(interpreter) {
            let ended = agent.interrupt(&mut row.body.blackboard, self.packs.size(id.slot), interpreter, &mut self.out);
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
        let is_as_built = self.sheets.change(agent.monster) == Change::None;
        let Some(mut interpreted) = self.interpreted(&agent, !is_as_built) else { return agent };
        let interpreter = &mut Interpreter::new();
        (agent.body.header, agent.body.despawned) = (interpreted.header, interpreted.despawned);
        match is_as_built.then(|| interpreted.compiled_brain(interpreter)).flatten() {
            Some(brain) => agent.brain = brain,
            None => agent.patched = Some(Packed::new(interpreted, interpreter)),
        }
        agent
    }

    /// A copy of the agent that `stored` is the row of, if it is interpreted or `anyway`.
    pub(super) fn interpreted(&self, stored: &Agent<G>, anyway: bool) -> Option<Interpreted<G>> {
        let member = self.interpreted.get(stored.id()).map(|member| member.agent.clone());
        member.or_else(|| anyway.then(|| stored.interpreted(self.sheets)))
    }
}

impl<G: Roster> Agent<G> {
    pub(super) fn sheets(&self) -> &'static Sheets<G> {
        self.patched.as_ref().map_or_else(Sheets::built, Packed::latest)
    }

    /// `sheets` are those under which its compiled tree plays, if it does.
    pub(super) fn interpreted(&self, sheets: &'static Sheets<G>) -> Interpreted<G> {
        let (parts, interpreter) = ((self.monster, self.body.header, &self.brain), &mut Interpreter::new());
        let mut interpreted = match &self.patched {
            Some(packed) => packed.unpack(&self.body, interpreter),
            None => Interpreted::from_compiled(sheets, parts, interpreter),
        };
        interpreted.despawned = self.body.despawned;
        interpreted
    }
}
