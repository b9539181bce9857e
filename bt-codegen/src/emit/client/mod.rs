//! The Unity package: tables as JSON and C# classes, the wire decoder and the animation state machine.

mod actions;
mod classes;
mod csharp;
mod fingerprint;
mod json;
mod meta;
pub(super) mod shipment;
pub(super) mod template;

use self::shipment::Shipment;
use super::File;
use crate::project::Project;

/// Every file of the package, `.meta` files included.
pub fn emit(project: &Project) -> Vec<File> {
    meta::with_meta_files(csharp::package(&Shipment::new(project)))
}

/// A hash of everything that ships, by which the handshake tells a stale client.
pub fn hash(project: &Project) -> u64 {
    Shipment::new(project).hash()
}
