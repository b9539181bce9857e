//! The worlds that the host has made, by handle.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::vec::Vec;

use super::ABI_VERSION;
use super::failure::{Code, Failure, Result};
use super::pointer::Out;
use super::zone::Zone;
use crate::{Playable, Roster};

/// All the state of a game's C library. Each world has leaves of its own, `L::default()`.
pub struct Library<G: Roster, L> {
    hash: u64,
    pub(super) members: &'static [&'static [i32]],
    pub(super) names: OnceLock<[Vec<CString>; 4]>,
    handles: RwLock<Handles<G, L>>,
}

/// A handle is a number that is never given out again, so a stale or made-up one can only miss.
struct Handles<G: Roster, L> {
    zones: BTreeMap<u64, Arc<Mutex<Zone<G, L>>>>,
    last: u64,
}

impl<G: Playable<L>, L: Default + Send + Sync> Library<G, L> {
    /// `hash` is the header's. `members` has, for each variable of the sheets, the values of its enum if it has one.
    pub const fn new(hash: u64, members: &'static [&'static [i32]]) -> Self {
        let handles = RwLock::new(Handles { zones: BTreeMap::new(), last: 0 });
        Self { hash, members, names: OnceLock::new(), handles }
    }

    pub fn open(&self, abi: u32, hash: u64, seed: u64, world: Out<u64>) -> Result {
        if abi != ABI_VERSION {
            let message = format_args!("the host was built for ABI version {abi}, but the library has {ABI_VERSION}");
            return Err(Code::Version.because(message));
        }
        if hash != self.hash {
            let message = "the header or bindings are from other sheets than the library: take both from one build";
            return Err(Code::OtherSheets.because(message));
        }
        world.put(|| {
            let zone = Arc::new(Mutex::new(Zone::new(seed)));
            let handles = &mut *self.handles.write().unwrap_or_else(PoisonError::into_inner);
            handles.last += 1;
            handles.zones.insert(handles.last, zone);
            Ok(handles.last)
        })
    }

    pub fn destroy(&self, world: u64) -> Result {
        let zone = self.handles.write().unwrap_or_else(PoisonError::into_inner).zones.remove(&world);
        zone.map(drop).ok_or_else(|| no_world(world))
    }

    /// Only the world's own lock is held during `work`, so other worlds go on, and may come and go.
    pub(super) fn with<R>(&self, world: u64, work: impl FnOnce(&mut Zone<G, L>) -> Result<R>) -> Result<R> {
        let zone = self.zone(world)?;
        let refuse = |_| Code::Panicked.because("Rust code panicked in this world earlier; it can only be destroyed");
        work(&mut *zone.lock().map_err(refuse)?)
    }

    pub(super) fn zone(&self, world: u64) -> Result<Arc<Mutex<Zone<G, L>>>> {
        let zone = self.handles.read().unwrap_or_else(PoisonError::into_inner).zones.get(&world).cloned();
        zone.ok_or_else(|| no_world(world))
    }
}

fn no_world(world: u64) -> Failure {
    Code::World.because(format_args!("there is no world {world}: it was destroyed, or never created"))
}
