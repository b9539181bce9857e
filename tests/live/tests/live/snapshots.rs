//! A snapshot goes on exactly as its world does, whenever around a reload it is taken.

use bt_runtime::live::Patch;
use bt_runtime::{Agent, OnChange, SnapshotError, World};
use reloads::after;
use reloads::before::{Game, Monster};

use crate::fight::{self, assert_same, populate, turns};
use crate::reloads::{edited, slamming, timeline};
use crate::sheets::Sheets;

fn in_mid_fight() -> World<Game> {
    let mut world = World::new(3);
    populate(&mut world, 10);
    turns(&mut world, 50);
    world
}

/// An ogre whose `Slam` has no place in the sheets that it has just been given.
fn slamming_without_a_place() -> World<Game> {
    let mut world = World::<Game>::new(1);
    world.reload(&edited(",Smash,", ",Crush,")).unwrap();
    let ogre = world.spawn(Monster::Ogre);
    world.update(ogre, |it| it.distance = 1.0);
    assert_eq!(timeline(&mut world, 2), ["0 start Slam 0"]);
    world.reload(&Sheets::of("after").patch()).unwrap();
    world
}

#[test]
fn a_new_build_and_the_patched_one_keep_what_is_carried() {
    let patch = Patch::load(&Sheets::of("after").patch()).unwrap();
    for delay in [0, 1, 2, 5, 9, 14, 40] {
        let mut world = in_mid_fight();
        world.apply(&patch);
        turns(&mut world, delay);
        let (snapshot, expected) = (world.snapshot(), turns(&mut world, 100));
        let mut built = World::<after::Game>::restore(&snapshot, OnChange::Refuse).unwrap();
        assert_same(&turns(&mut built, 100), &expected);
        assert_eq!(built.interpreted(), 0);
        assert_same(&turns(&mut World::restore_with(&patch, &snapshot, OnChange::Refuse).unwrap(), 100), &expected);
        assert!(World::<Game>::restore(&snapshot, OnChange::Refuse).is_err());
    }
}

#[test]
fn one_from_before_or_after_any_kind_of_patch_keeps_its_locks() {
    let patches = [Sheets::of("after").patch(), edited("Slam,20,windup", "Slam,30,19"), edited("300,3,8", "300,3,18")];
    for patch in patches.map(|bytes| Patch::load(&bytes).unwrap()) {
        let mut world = in_mid_fight();
        let mut restored = World::restore_with(&patch, &world.snapshot(), OnChange::Refuse).unwrap();
        world.apply(&patch);
        for _ in 0..12 {
            assert_same(&turns(&mut restored, 13), &turns(&mut world, 13));
            assert_eq!(restored.interpreted(), world.interpreted());
            restored = World::restore_with(&patch, &world.snapshot(), OnChange::Refuse).unwrap();
        }
    }
}

#[test]
fn an_action_with_no_place_in_the_new_build_plays_out_its_lock() {
    let mut built = World::<after::Game>::restore(&slamming_without_a_place().snapshot(), OnChange::Refuse).unwrap();
    assert_eq!(timeline(&mut built, 9)[0], "10 cancel Slam 10");
}

#[test]
fn an_agent_on_its_own_keeps_its_lock_too() {
    let ((mut world, ogre), patch) = (slamming(), Patch::load(&Sheets::of("after").patch()).unwrap());
    world.apply(&patch);
    world.update(ogre, |it| it.hp = 0);
    let snapshot = world.agent(ogre).unwrap().snapshot();
    let (mut built, mut patched) = (World::<after::Game>::new(0), World::<Game>::new(0));
    built.insert(Agent::restore(&snapshot, OnChange::Refuse).unwrap());
    patched.apply(&patch);
    patched.insert(Agent::restore_with(&patch, &snapshot, OnChange::Refuse).unwrap());
    // The new `windup` would lock it until its frame 14.
    assert_eq!(timeline(&mut built, 9), ["8 cancel Slam 10", "8 start Die 0"]);
    assert_eq!(timeline(&mut patched, 9), ["8 cancel Slam 10", "8 start Die 0"]);
}

/// The snapshot as a build sees it that can't load the rules from before the reload.
fn without_old_rules(world: &World<Game>) -> Vec<u8> {
    let mut snapshot = world.snapshot();
    let rules = Vec::from_iter((0..snapshot.len()).filter(|&at| snapshot[at..].starts_with(b"BTPA")));
    assert!(!rules.is_empty());
    rules.into_iter().for_each(|at| snapshot[at] ^= 1);
    let (sealed, sum) = snapshot.split_last_chunk_mut().unwrap();
    *sum = crc32fast::hash(sealed).to_le_bytes();
    snapshot
}

#[test]
fn without_the_old_rules_an_action_that_has_no_place_is_a_change_of_the_tree() {
    let snapshot = without_old_rules(&slamming_without_a_place());
    let refusal = World::<after::Game>::restore(&snapshot, OnChange::Refuse).unwrap_err();
    assert!(matches!(&refusal, SnapshotError::Changed(reason) if reason.contains("Ogre")), "{refusal}");
    let mut built = World::<after::Game>::restore(&snapshot, OnChange::Restart).unwrap();
    assert_eq!(fight::tick(&mut built)[0].text, "cancel Slam 2");
}

#[test]
fn without_the_old_rules_any_other_action_plays_on_with_the_new_frames() {
    let (mut world, ogre) = slamming();
    world.reload(&Sheets::of("after").patch()).unwrap();
    world.update(ogre, |it| it.hp = 0);
    let mut built = World::<after::Game>::restore(&without_old_rules(&world), OnChange::Refuse).unwrap();
    assert_eq!(timeline(&mut built, 13), ["10 mark Slam 10 impact", "14 cancel Slam 14", "14 start Die 0"]);
}
