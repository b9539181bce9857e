//! Snapshots that outlive the process, and the release, that wrote them.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use bt_runtime::{Agent, Events, OnChange, World};

use super::{Game, Monster, battle, play};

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

fn sequel_of_agent(snapshot: &[u8]) -> String {
    let (mut agent, mut events) = (Agent::<Game>::restore(snapshot, OnChange::Refuse).unwrap(), Events::new());
    let tick = |tick| {
        agent.tick(&(), &mut events);
        events.drain().map(|event| format!("{tick} {:?}\n", event.kind)).collect::<String>()
    };
    (0..TICKS).map(tick).collect()
}

/// `stored/` has a folder for each format version. Neither those nor the rows of `sheets/saved` may ever change.
#[test]
fn every_released_format_goes_on_the_same() {
    let versions = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("stored")).unwrap();
    let versions: Vec<_> = versions.map(|entry| entry.unwrap().path()).collect();
    for version in &versions {
        let snapshot = |subject| fs::read(version.join(subject).with_extension("snapshot")).unwrap();
        let sequel = |subject| fs::read_to_string(version.join(subject).with_extension("txt")).unwrap();
        assert_eq!(sequel_of_world(&snapshot("world")), sequel("world"));
        assert_eq!(sequel_of_agent(&snapshot("agent")), sequel("agent"));
    }
    let current = format_version(&battle().snapshot());
    let current = versions.iter().find(|it| it.ends_with(&current)).expect("run the ignored test `store_this_format`");
    // This also holds what only a restart reads, such as the keys of memory.
    let stored = fs::read(current.join("world.snapshot")).unwrap();
    assert!(World::<Game>::restore(&stored, OnChange::Refuse).unwrap().snapshot() == stored);
}

#[test]
#[ignore = "writes to the source tree; run it once for each new format version"]
fn store_this_format() {
    let mut world = battle();
    // Imps of all ages are at every point of their tree.
    for _ in 0..30 {
        world.spawn(Monster::Imp);
        play(&mut world, 3);
    }
    let imp = world.ids().filter_map(|id| world.agent(id)).find(|agent| agent.monster() == Monster::Imp).unwrap();
    let (world, agent) = (world.snapshot(), imp.snapshot());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("stored").join(format_version(&world));
    fs::create_dir(&folder).expect("a released version is never written again");
    fs::write(folder.join("world.txt"), sequel_of_world(&world)).unwrap();
    fs::write(folder.join("agent.txt"), sequel_of_agent(&agent)).unwrap();
    fs::write(folder.join("world.snapshot"), world).unwrap();
    fs::write(folder.join("agent.snapshot"), agent).unwrap();
}

fn format_version(snapshot: &[u8]) -> String {
    format!("v{}", u16::from_le_bytes([snapshot[4], snapshot[5]]))
}
