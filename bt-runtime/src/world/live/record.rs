//! Recording a world's agents, and explaining them.

use alloc::string::String;
use alloc::vec::Vec;

use bt_live::recording::Recorder;

use crate::live::{Keep, Sheets};
use crate::{Agent, AgentId, Playable, Roster, World};

/// For a world that records before it is told how much to keep.
const DEFAULT: Keep = Keep::Seconds(60);

impl<G: Roster> World<G> {
    /// Begins a recording, in place of any other. [`record`](Self::record) chooses the agents.
    pub fn start_recording(&mut self, keep: Keep) {
        let ticks = match keep {
            Keep::Seconds(seconds) => Some(u64::from(seconds) * u64::from(G::TICK_RATE)),
            Keep::UntilSaved => None,
        };
        self.live().recorder = Some(Recorder::new(self.now(), ticks));
    }

    /// Records an agent from its next tick on. False if there is no such agent.
    ///
    /// Without [`start_recording`](Self::start_recording), the last minute is kept.
    pub fn record(&mut self, id: AgentId) -> bool {
        self.start_recording_by_default();
        self.interpret(id).map(|member| member.is_recorded = true).is_some()
    }

    /// Records every agent of one kind, those that come later too.
    pub fn record_all(&mut self, monster: G::Monster) {
        self.start_recording_by_default();
        let kinds = &mut self.live().recorded_kinds;
        kinds.extend((!kinds.contains(&monster)).then_some(monster));
        Vec::from_iter(self.pool(monster).ids()).into_iter().for_each(|id| _ = self.record(id));
    }

    /// The bytes of a `.btr` file, as [`Keep`] says. The recording goes on. It works in a poisoned world too.
    pub fn save_recording(&mut self) -> Vec<u8> {
        self.live.as_mut().and_then(|live| live.recorder.as_mut()).map(Recorder::save).unwrap_or_default()
    }

    /// Drops the recording, and the choice of agents.
    pub fn stop_recording(&mut self) {
        let live = self.live();
        live.recorder = None;
        live.recorded_kinds.clear();
        let recorded = live
            .interpreted
            .members
            .iter_mut()
            .filter_map(|it| core::mem::take(&mut it.is_recorded).then_some(it.agent.header.id));
        Vec::from_iter(recorded).into_iter().for_each(|id| self.compile_if_possible(id));
    }

    /// Why an agent does what it does, as lines of text with the cells that decide it. `None` if there is no such agent.
    ///
    /// It traces the next tick on a copy. That asks Rust conditions, and runs no Rust action.
    pub fn why<L>(&self, id: AgentId, leaves: &L) -> Option<String>
    where
        G: Playable<L>,
    {
        let (row, live) = (self.row(id)?, self.live.as_ref());
        let sheets = live.map_or_else(|| Sheets::built(), |live| &live.sheets);
        let member = live.and_then(|live| live.interpreted.get(id)).map(|member| member.agent.clone());
        let interpreted = member.unwrap_or_else(|| Agent::from(row).interpreted(sheets));
        Some(interpreted.why(row.body.blackboard, sheets, leaves, self.packs.size(id.slot)))
    }

    fn start_recording_by_default(&mut self) {
        if self.live().recorder.is_none() {
            self.start_recording(DEFAULT);
        }
    }
}
