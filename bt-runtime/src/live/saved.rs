//! An interpreted agent as a build from its sheets would save it.

use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::model::Type;

use super::convert::{RustTrees, constant};
use super::{Interpreted, Interpreter, Sheets};
use crate::context::Header;
use crate::interrupt::Ended;
use crate::{Events, Named, Roster};

pub struct SavedBrain {
    pub bytes: Vec<u8>,
    /// A value for each of the sheets' extras, or none at all.
    pub extras: Vec<Value>,
}

impl<G: Roster> Sheets<G> {
    /// What snapshots know a monster's tree by: a hash of its structure, and the key of each word of its memory.
    pub fn structure(&self, monster: G::Monster) -> (u64, Vec<Option<u64>>) {
        let (program, rust) = (self.program(monster), RustTrees::of::<G>());
        let own = self.structures[self.model.monsters[monster.index()].tree];
        let hash =
            program.rust_trees().fold(own, |hash, tree| rust.find(tree).shape.fold_unseen(hash, false, G::STRUCTURES));
        (hash, program.memory_keys(&rust))
    }
}

impl<G: Roster> Interpreted<G> {
    /// Such a build has no room for what was started under other sheets. An action goes on with the new frames, or
    /// else, if it has no place in the new tree, is ended.
    pub fn save(
        &mut self,
        blackboard: &mut G::Blackboard,
        interpreter: &mut Interpreter,
    ) -> (SavedBrain, Vec<Ended<G::Action>>) {
        let (program, mut ended) = (self.latest.program(self.monster), Vec::new());
        if !self.sheets.is(self.latest) {
            ended = self.interrupt(blackboard, 1, interpreter, &mut Events::new());
        }
        let bytes = self.with_variables(blackboard, 1, interpreter, |it, _| {
            it.agent.reload_now(program);
            it.agent.save_brain_with(Some(&RustTrees::of::<G>()))
        });
        (SavedBrain { bytes, extras: self.extras.iter().map(|&it| it.into()).collect() }, ended)
    }

    /// `None` unless `saved` is a state of the monster under `sheets`.
    pub fn from_saved(
        sheets: &'static Sheets<G>,
        monster: G::Monster,
        header: Header,
        saved: SavedBrain,
        interpreter: &mut Interpreter,
    ) -> Option<Self> {
        let mut this = Self::new(sheets, monster, header);
        this.with_brain(interpreter, |agent| agent.load_brain_with(&saved.bytes, Some(&RustTrees::of::<G>())))?;
        for (extra, value) in sheets.fields.extras.iter().zip(saved.extras) {
            // The blackboard knows which values a variable can have.
            let fits = |variable| G::set(&mut { *sheets.blackboard(monster) }, variable, value).is_some();
            extra.variable.map_or(matches!(value, Value::Int(_)), fits).then_some(())?;
            this.extras.push(constant(extra.variable.map_or(Type::Int, |it| sheets.fields.types[it]), value));
        }
        Some(this)
    }
}
