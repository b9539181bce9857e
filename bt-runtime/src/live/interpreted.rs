//! An agent that the interpreter ticks, because a patch has changed its rules or because it is recorded.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::Value;
use bt_rules::interpreter::{Brain, Program};

use super::board::Board;
use super::convert::{RustTrees, load_brain, save_brain};
use super::{Sheets, Transition, fields};
use crate::Roster;
use crate::body::Body;
use crate::context::Header;

/// All that it has besides its blackboard.
#[derive(Clone)]
pub struct Interpreted<G: Roster> {
    pub monster: G::Monster,
    pub header: Header,
    pub despawned: bool,
    /// Those of its world, unless it has to play a lock out first.
    pub sheets: Arc<Sheets<G>>,
    pub(super) brain: Brain,
    /// A value for each of the sheets' extras.
    pub(super) extras: Box<[Value]>,
    /// While it plays a lock out: its variables as its last tick left them, which later sheets may read with `prev`.
    pub(super) settled: Option<Box<G::Blackboard>>,
}

impl<G: Roster> Interpreted<G> {
    /// `None` unless `brain` has the bytes of a state of the monster under `sheets`.
    #[inline(always)]
    pub fn load(sheets: &Arc<Sheets<G>>, monster: G::Monster, body: &Body<G>, brain: &[u8]) -> Option<Self> {
        let brain = Brain::load(sheets.program(monster), body.header.now, brain, Some(&RustTrees::of::<G>()))?;
        let (sheets, extras) = (sheets.clone(), sheets.fields.fresh_extras::<G>(&body.blackboard));
        Some(Self { monster, header: body.header, despawned: body.despawned, sheets, brain, extras, settled: None })
    }

    /// Takes over from the compiled tree, which plays the monster under `sheets`. Many agents can share `room`.
    #[inline(always)]
    pub fn from_compiled(
        sheets: &Arc<Sheets<G>>,
        (monster, body, brain): (G::Monster, &Body<G>, &G::AnyBrain),
        room: &mut Vec<u8>,
    ) -> Self {
        save_brain::<G>(brain, room);
        Self::load(sheets, monster, body, room).expect("the interpreter reads the state of a compiled tree")
    }

    /// The brain with which the compiled tree can take over under `latest`, if it can.
    pub fn compiled_brain(&self, latest: &Sheets<G>, room: &mut Vec<u8>) -> Option<G::AnyBrain> {
        self.fits_build(latest).then_some(())?;
        room.clear();
        self.brain.save(self.program(), true, room);
        load_brain::<G>(self.monster, room)
    }

    /// Whether its compiled tree could go on from here under `latest`.
    #[inline]
    pub fn fits_build(&self, latest: &Sheets<G>) -> bool {
        !latest.interprets(self.monster) && !self.is_carrying(latest)
    }

    /// Whether it runs anything otherwise than it would have started under `latest`.
    pub fn is_carrying(&self, latest: &Sheets<G>) -> bool {
        !self.sheets.is(latest) || self.brain.is_carrying(self.program(), self.header.now)
    }

    /// Moves to `new`, given the transition from its own sheets. False if something that runs has no place there.
    #[inline]
    pub fn reload(&mut self, new: &Arc<Sheets<G>>, transition: &Transition, blackboard: &mut G::Blackboard) -> bool {
        let programs = [&**self.sheets.program(self.monster), new.program(self.monster)];
        let migration = transition.migration(programs);
        let mut extras =
            transition.extras::<G>(&new.fields, &self.extras, self.settled.as_deref().unwrap_or(blackboard));
        let board = &mut Board::<G> { fields: &new.fields, blackboard, extras: &mut extras, pack_size: 1 };
        let has_moved = migration.is_idle || self.brain.migrate(migration, programs, board);
        if has_moved {
            transition.restart_groups::<G>(blackboard);
            (self.sheets, self.extras, self.settled) = (new.clone(), extras, None);
        } else {
            self.settled.get_or_insert_with(|| Box::new(*blackboard));
        }
        has_moved
    }

    /// Gives an agent that has had no tick the defaults of its sheets, wherever it still has those of `old`.
    pub fn respawn(&mut self, old: &Sheets<G>, blackboard: &mut G::Blackboard) {
        let (before, defaults) = (old.blackboard(self.monster), self.sheets.blackboard(self.monster));
        for (variable, default) in fields::changes::<G>(before, defaults, G::VARIABLES.len()) {
            if G::get(blackboard, variable) == G::get(before, variable) {
                G::set(blackboard, variable, default);
            }
        }
        self.extras = self.sheets.fields.fresh_extras::<G>(defaults);
    }

    #[inline]
    pub(super) fn program(&self) -> &Program {
        self.sheets.program(self.monster)
    }
}
