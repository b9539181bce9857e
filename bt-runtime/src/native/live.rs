//! The calls that reload, record and explain.

use std::string::ToString;
use std::sync::PoisonError;

use super::agents::no_agent;
use super::failure::{Code, Failure, Result, c_string};
use super::{In, Length, Library, Out, names};
use crate::live::{Keep, Patch, ReloadError};
use crate::wire::Record;
use crate::{AgentId, Playable};

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    pub fn reload(&self, world: u64, bytes: In<u8>, count: Length) -> Result {
        // Checking a patch doesn't hold the world up.
        let patch = Patch::load(bytes.items(count)?)?;
        self.with(world, |zone| {
            let report = zone.world.apply(&patch);
            zone.entering.extend(report.client_changed.then(|| Record::Numbers { hash: zone.world.client_hash() }));
            zone.unread.report = report.to_string();
            Ok(())
        })
    }

    pub fn reload_report(&self, world: u64, text: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| text.copy(capacity, count, c_string(&zone.unread.report).as_bytes_with_nul()))
    }

    pub fn start_recording(&self, world: u64, seconds: u32) -> Result {
        self.with(world, |zone| {
            zone.world.start_recording(if seconds == 0 { Keep::UntilSaved } else { Keep::Seconds(seconds) });
            zone.unread.start_over(seconds == 0);
            Ok(())
        })
    }

    /// A panic is the best reason to save a recording, so this call alone works after one.
    pub fn save_recording(&self, world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        let zone = self.zone(world)?;
        let zone = &mut *zone.lock().unwrap_or_else(PoisonError::into_inner);
        if !zone.unread.is_streaming {
            zone.unread.recording.clear();
        }
        zone.unread.recording.extend(zone.world.save_recording());
        bytes.copy(capacity, count, &zone.unread.recording).map(|()| zone.unread.recording.clear())
    }

    pub fn stop_recording(&self, world: u64) -> Result {
        self.with(world, |zone| {
            zone.world.stop_recording();
            zone.unread.start_over(false);
            Ok(())
        })
    }

    pub fn record(&self, world: u64, agent: u64) -> Result {
        self.with(world, |zone| {
            zone.world.record(AgentId::from_bits(agent)).then_some(()).ok_or_else(|| no_agent(agent))
        })
    }

    pub fn record_all(&self, world: u64, monster: i32) -> Result {
        self.with(world, |zone| names::monster::<G>(monster).map(|monster| zone.world.record_all(monster)))
    }

    pub fn why(&self, world: u64, agent: u64, text: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| {
            let why = zone.world.why(AgentId::from_bits(agent), &zone.leaves).ok_or_else(|| no_agent(agent))?;
            text.copy(capacity, count, c_string(&why).as_bytes_with_nul())
        })
    }
}

impl From<ReloadError> for Failure {
    fn from(error: ReloadError) -> Self {
        match error {
            ReloadError::Corrupt => Code::Corrupt,
            ReloadError::Version(_) => Code::Version,
            ReloadError::NeedsBuild(_) => Code::OtherSheets,
        }
        .because(error)
    }
}
