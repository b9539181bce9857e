//! The calls on a world as a whole.

use super::failure::{Code, Result};
use super::{FlatEvent, In, Length, Library, Out};
use crate::{OnChange, Playable};

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    pub fn use_threads(&self, world: u64, allowed: u8) -> Result {
        self.with(world, |zone| {
            zone.use_threads(allowed != 0);
            Ok(())
        })
    }

    pub fn tick(&self, world: u64) -> Result {
        self.with(world, |zone| {
            zone.tick();
            Ok(())
        })
    }

    pub fn now(&self, world: u64, now: Out<u64>) -> Result {
        self.with(world, |zone| now.put(|| Ok(zone.world.now())))
    }

    pub fn events(&self, world: u64, events: Out<FlatEvent>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| events.fill(capacity, count, zone.events().len(), zone.events().iter().map(Into::into)))
    }

    pub fn snapshot(&self, world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| bytes.copy(capacity, count, &zone.world.snapshot()))
    }

    pub fn restore(&self, world: u64, bytes: In<u8>, count: Length, on_change: i32) -> Result {
        self.with(world, |zone| {
            let on_change = match on_change {
                0 => OnChange::Refuse,
                1 => OnChange::Restart,
                _ => return Err(Code::Argument.because(format_args!("{on_change} is no BT_ON_CHANGE_ constant"))),
            };
            Ok(zone.restore(bytes.items(count)?, on_change)?)
        })
    }
}
