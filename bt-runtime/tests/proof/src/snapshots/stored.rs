//! Snapshots that outlive the process, and the release, that wrote them.

use std::process::Command;
use std::{env, fs};

use bt_runtime::{OnChange, World};

use super::{battle, play};

const TICKS: u32 = 150;

fn sequel_of_world(snapshot: &[u8]) -> String {
    play(&mut World::restore(snapshot, OnChange::Refuse).unwrap(), TICKS)
}

/// It runs itself again to be the other process, which puts the sequel in the snapshot's place.
#[test]
fn another_process_goes_on_the_same() {
    const FILE: &str = "PROOF_SNAPSHOT";
    if let Some(file) = env::var_os(FILE) {
        return fs::write(&file, sequel_of_world(&fs::read(&file).unwrap())).unwrap();
    }
    let (mut world, folder) = (battle(), tempfile::tempdir().unwrap());
    let file = folder.path().join("world");
    fs::write(&file, world.snapshot()).unwrap();
    let mut other = Command::new(env::current_exe().unwrap());
    assert!(other.arg("another_process_goes_on_the_same").env(FILE, &file).output().unwrap().status.success());
    assert_eq!(fs::read_to_string(file).unwrap(), play(&mut world, TICKS));
}
