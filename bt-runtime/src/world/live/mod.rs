//! A world's reloads and recordings.
//!
//! An interpreted agent keeps its place and its blackboard in the world's storage, where it is set aside. The rest of
//! it is here, so that the other agents are stored and ticked as in any world.

mod agent;
mod by_id;
mod members;
mod record;
mod reload;
mod tick;

use alloc::boxed::Box;
use alloc::vec::Vec;

use bt_live::recording::Recorder;

use self::by_id::MembersById;
use super::World;
use crate::live::{Interpreter, Sheets};
use crate::{Events, Roster};

pub struct Live<G: Roster> {
    sheets: &'static Sheets<G>,
    interpreted: MembersById<G>,
    interpreter: Interpreter,
    recorder: Option<Recorder>,
    /// The kinds of which every agent is recorded.
    recorded_kinds: Vec<G::Monster>,
    /// What they have emitted on this tick, and where the world's own output begins.
    out: Events<G>,
    output_starts: [usize; 3],
    /// What this tick has made of each member's variables.
    blackboards: Vec<G::Blackboard>,
}

impl<G: Roster> World<G> {
    fn live(&mut self) -> &mut Live<G> {
        self.live.get_or_insert_with(|| {
            Box::new(Live {
                sheets: Sheets::built(),
                interpreted: MembersById::new(),
                interpreter: Interpreter::new(),
                recorder: None,
                recorded_kinds: Vec::new(),
                out: Events::new(),
                output_starts: [0; 3],
                blackboards: Vec::new(),
            })
        })
    }
}
