//! Reloading and explaining an agent that is on its own.

use alloc::string::String;

use bt_live::patch::Change;

use crate::live::{Interpreter, Packed, Patch, respawn};
use crate::{Agent, Playable, Roster};

impl<G: Roster> Agent<G> {
    /// [`World::apply`](crate::World::apply) for an agent on its own. If the patch changes its monster, its ticks
    /// take microseconds from then on.
    pub fn apply(&mut self, Patch(sheets): Patch<G>) {
        sheets.publish();
        let is_as_built = sheets.change(self.monster) == Change::None;
        if is_as_built && self.patched.is_none() {
            return;
        }
        let (old, interpreter) = (self.sheets(), &mut Interpreter::new());
        let mut interpreted = self.interpreted(old);
        if self.age() == 0 {
            respawn(old, sheets, self.monster, &mut self.body.blackboard);
        }
        interpreted.reload(sheets, &mut self.body.blackboard, interpreter);
        match is_as_built.then(|| interpreted.compiled_brain(interpreter)).flatten() {
            Some(brain) => (self.brain, self.patched) = (brain, None),
            None => self.patched = Some(Packed::new(interpreted, interpreter)),
        }
    }

    /// [`World::why`](crate::World::why) for an agent on its own.
    pub fn why<L>(&self, leaves: &L) -> String
    where
        G: Playable<L>,
    {
        self.interpreted(self.sheets()).why(self.body.blackboard, leaves, 1)
    }
}
