//! Reloading and explaining an agent that is on its own.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_live::patch::Change;

use crate::live::{Interpreted, Output, Packed, Patch, Sheets, StepKind, Surroundings};
use crate::{Agent, Events, Playable, Roster, Status};

impl<G: Roster> Agent<G> {
    /// [`World::apply`](crate::World::apply) for an agent on its own. If the patch changes its monster, its ticks
    /// take many times as long from then on.
    ///
    /// Keep `patch` for as long as agents have it. Otherwise its rules are read again, and then never freed.
    pub fn apply(&mut self, patch: &Patch<G>) {
        patch.publish();
        if self.patched.is_some() || patch.0.change(self.monster) != Change::None {
            let interpreted = self.reloaded(&patch.0);
            self.adopt(&interpreted, &patch.0);
        }
    }

    /// [`World::why`](crate::World::why) for an agent on its own.
    pub fn why<L>(&self, leaves: &L) -> String
    where
        G: Playable<L>,
    {
        let sheets = self.sheets();
        self.interpreted(&sheets).why(self.body.blackboard, &sheets, leaves, 1)
    }

    /// A step in the interpreter.
    #[inline(never)]
    pub(crate) fn step<L>(&mut self, kind: StepKind, leaves: &L, out: &mut Events<G>) -> Status
    where
        G: Playable<L>,
    {
        self.body.assert_intact();
        let (sheets, scratch) = (&self.sheets(), &mut Output::default());
        let mut interpreted = self.interpreted(sheets);
        self.body.ticking = true;
        let status = self.body.alone(out, |body, out| {
            let around = &mut Surroundings { sheets, leaves, pack_size: 1, out, scratch, recorder: None };
            interpreted.step(kind, &mut body.blackboard, around)
        });
        self.body.ticking = false;
        self.adopt(&interpreted, sheets);
        status
    }

    /// `None` unless a patch has changed its monster.
    pub(crate) fn unpacked(&self) -> Option<Interpreted<G>> {
        self.patched.as_ref().map(|packed| packed.unpack(self.monster, &self.body))
    }

    pub(super) fn sheets(&self) -> Arc<Sheets<G>> {
        self.patched.as_ref().map_or_else(|| Sheets::built().clone(), Packed::latest)
    }

    /// `sheets` are those under which its compiled tree plays, if it does.
    pub(super) fn interpreted(&self, sheets: &Arc<Sheets<G>>) -> Interpreted<G> {
        let parts = (self.monster, &self.body, &self.brain);
        self.unpacked().unwrap_or_else(|| Interpreted::from_compiled(sheets, parts, &mut Vec::new()))
    }

    /// Brings its variables up to `new`, and gives the rest of it under those.
    pub(super) fn reloaded(&mut self, new: &Arc<Sheets<G>>) -> Interpreted<G> {
        let old = self.sheets();
        let mut interpreted = self.interpreted(&old);
        interpreted.reload(new, &new.since(&interpreted.sheets), &mut self.body.blackboard);
        if self.age() == 0 {
            interpreted.respawn(&old, &mut self.body.blackboard);
        }
        interpreted
    }

    /// Takes all but its variables from `interpreted`. It is compiled only if it is just as the build has it.
    pub(super) fn adopt(&mut self, interpreted: &Interpreted<G>, latest: &Arc<Sheets<G>>) {
        (self.body.header, self.body.despawned) = (interpreted.header, interpreted.despawned);
        let is_as_built = latest.change(self.monster) == Change::None;
        match is_as_built.then(|| interpreted.compiled_brain(latest, &mut Vec::new())).flatten() {
            Some(brain) => (self.brain, self.patched) = (brain, None),
            None => self.patched = Some(Packed::new(interpreted, latest)),
        }
    }
}
