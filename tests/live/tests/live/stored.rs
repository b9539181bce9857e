//! Files of each released format, which every later release has to read. Never write them again.

use std::fs;

use bt_live::recording::Recording;
use bt_runtime::World;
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
