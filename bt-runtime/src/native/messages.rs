//! The calls that give the client's wire messages.

use super::failure::Result;
use super::{In, Length, Library, Out};
use crate::{Playable, wire};

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    pub fn hello(&self, bytes: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        bytes.copy(capacity, count, &wire::hello::<G>())
    }

    pub fn check_hello(&self, bytes: In<u8>, count: Length) -> Result {
        Ok(wire::check_hello::<G>(bytes.items(count)?)?)
    }

    pub fn world_hello(&self, world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| bytes.copy(capacity, count, &wire::hello_with::<G>(zone.client_hash())))
    }

    pub fn world_check_hello(&self, world: u64, bytes: In<u8>, count: Length, same_numbers: Out<u8>) -> Result {
        self.with(world, |zone| {
            let numbers = wire::check_hello_with::<G>(bytes.items(count)?, zone.client_hash())?;
            same_numbers.put(|| Ok((numbers == wire::Numbers::Same).into()))
        })
    }

    pub fn tick_message(&self, world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| bytes.copy(capacity, count, zone.tick_message()))
    }

    pub fn scene_message(&self, world: u64, bytes: Out<u8>, capacity: Length, count: Out<usize>) -> Result {
        self.with(world, |zone| bytes.copy(capacity, count, zone.scene_message()))
    }
}
