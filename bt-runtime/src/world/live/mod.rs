//! A world's reloads and recordings.
//!
//! An interpreted agent keeps its place and its blackboard in the world's storage, where it is set aside. The rest of
//! it is here, so that the other agents are stored and ticked as in any world.

mod agent;
mod by_id;
mod members;
mod order;
mod record;
mod reload;
mod saved;
mod tick;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_live::recording::Recorder;

use self::by_id::MembersById;
use self::tick::Batch;
use super::World;
use crate::live::Sheets;
use crate::{Events, Roster};

pub struct Live<G: Roster> {
    sheets: Arc<Sheets<G>>,
    interpreted: MembersById<G>,
    recorder: Option<Recorder>,
    /// The kinds of which every agent is recorded.
    recorded_kinds: Vec<G::Monster>,
    batches: Vec<Batch<G>>,
    /// What they have emitted on this tick, and where the world's own output begins.
    out: Events<G>,
    output_starts: [usize; 3],
    /// Room for the order of the chunks, and for the bytes of one brain.
    positions: Vec<usize>,
    room: Vec<u8>,
}

impl<G: Roster> World<G> {
    fn live(&mut self) -> &mut Live<G> {
        self.live.get_or_insert_with(|| {
            Box::new(Live {
                sheets: Sheets::built().clone(),
                interpreted: MembersById::new(),
                batches: Vec::new(),
                recorder: None,
                recorded_kinds: Vec::new(),
                out: Events::new(),
                output_starts: [0; 3],
                positions: Vec::new(),
                room: Vec::new(),
            })
        })
    }
}
