//! Files of each released format, which every later release has to read. Never write them again.

use std::fs;

use bt_live::recording::Recording;
use bt_runtime::live::Patch;
use bt_runtime::{OnChange, World};
use reloads::after;
use reloads::before::Game;

use crate::fight::{assert_same, populate, replay, turns};

#[test]
fn a_patch_of_version_1_plays_as_its_sheets_do() {
    let (mut world, mut built) = (World::<Game>::new(0), World::<after::Game>::new(0));
    world.reload(&fs::read("stored/v1/after.btp").unwrap()).unwrap();
    populate(&mut world, 3);
    populate(&mut built, 3);
    assert_same(&turns(&mut world, 200), &turns(&mut built, 200));
}

#[test]
fn a_recording_of_version_1_replays_to_its_events() {
    let recording = Recording::read(&fs::read("stored/v1/fight.btr").unwrap()).unwrap();
    let lines = replay(&recording).into_iter().map(|line| format!("{} {} {}\n", line.agent, line.tick, line.text));
    assert_eq!(String::from_iter(lines), fs::read_to_string("stored/v1/fight.txt").unwrap());
}

/// It was taken right after the reload, so its agents have their locks from before.
#[test]
fn a_snapshot_of_version_3_goes_on_as_its_world_did() {
    let patch = Patch::load(&fs::read("stored/v1/after.btp").unwrap()).unwrap();
    let mut world = World::<Game>::new(3);
    populate(&mut world, 4);
    turns(&mut world, 50);
    world.apply(&patch);
    let (snapshot, expected) = (fs::read("stored/v3/world.snapshot").unwrap(), turns(&mut world, 100));
    assert!(snapshot.starts_with(b"BTSN\x03"));
    let mut built = World::<after::Game>::restore(&snapshot, OnChange::Refuse).unwrap();
    assert_ne!(built.interpreted(), 0);
    assert_same(&turns(&mut built, 100), &expected);
    assert_same(&turns(&mut World::restore_with(&patch, &snapshot, OnChange::Refuse).unwrap(), 100), &expected);
}
