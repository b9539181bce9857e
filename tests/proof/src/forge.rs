//! Snapshots that no world wrote, with a checksum that passes.

use bt_runtime::{OnChange, Roster, World};

/// The length of the magic, the version and the subject.
pub const HEADER: usize = 7;

/// `snapshot` with its bytes before the checksum edited.
pub fn edited(snapshot: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = snapshot[..snapshot.len() - 4].to_vec();
    edit(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The snapshot of an empty world that has had `age` ticks.
pub fn aged<G: Roster>(age: u64) -> Vec<u8> {
    let age = postcard::to_allocvec(&age).unwrap();
    edited(&World::<G>::new(0).snapshot(), |bytes| _ = bytes.splice(HEADER..=HEADER, age))
}

pub fn empty_world<G: Roster>(age: u64) -> World<G> {
    let world = World::restore(&aged::<G>(age), OnChange::Refuse).unwrap();
    assert_eq!(world.now(), age);
    world
}
