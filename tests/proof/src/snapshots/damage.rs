//! Damaged bytes are an error, and bytes forged to pass the checksum do no harm.

use std::panic::catch_unwind;

use bt_runtime::{Agent, Events, Named, OnChange, Playable, SnapshotError, World};
use fastrand::Rng;

use super::{Game, battle};
use crate::fight::{self, Fight, PACES};
use crate::forge::{HEADER, aged, edited};
use crate::random::{self, Weather};

fn errors(bytes: &[u8]) -> [Option<SnapshotError>; 2] {
    [World::<Game>::restore(bytes, OnChange::Restart).err(), Agent::<Game>::restore(bytes, OnChange::Restart).err()]
}

fn world_and_agent() -> [Vec<u8>; 2] {
    let world = battle();
    [world.snapshot(), world.agent(world.ids().next().unwrap()).unwrap().snapshot()]
}

const CORRUPT: [Option<SnapshotError>; 2] = [const { Some(SnapshotError::Corrupt) }; 2];

#[test]
fn every_truncation_and_every_flipped_bit_is_an_error() {
    for snapshot in world_and_agent() {
        for at in 0..snapshot.len() {
            assert_eq!(errors(&snapshot[..at]), CORRUPT);
            for bit in 0..8 {
                let mut flipped = snapshot.clone();
                flipped[at] ^= 1 << bit;
                assert_eq!(errors(&flipped), CORRUPT);
            }
        }
        assert_eq!(errors(&[&snapshot[..], &[0]].concat()), CORRUPT);
    }
}

#[test]
fn a_later_version_and_the_wrong_subject_are_told_apart_from_damage() {
    let [world, agent] = world_and_agent();
    assert_eq!(errors(&world), [None, Some(SnapshotError::WrongSubject)]);
    assert_eq!(errors(&agent), [Some(SnapshotError::WrongSubject), None]);
    assert_eq!(errors(&edited(&world, |bytes| bytes[4] = 200)), [const { Some(SnapshotError::Version(200)) }; 2]);
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.usize(1..=3) {
        // The agents come last, and matter more than the names before them.
        let at = rng.usize(HEADER..bytes.len()).max(rng.usize(HEADER..bytes.len()) * rng.usize(0..=1));
        let end = (at + rng.usize(1..12)).min(bytes.len());
        match rng.u32(..8) {
            0 => _ = bytes.drain(at + 1..end),
            1 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            2 => bytes[at..end].fill(0xff),
            3 => {
                let huge = (u64::MAX >> rng.choice([0, 1, 32, 33, 40]).unwrap()) - rng.u64(..3);
                bytes.splice(at..=at, postcard::to_allocvec(&huge).unwrap());
            }
            4 => bytes[at] = rng.u8(..),
            5 => bytes[at] = rng.u8(..4),
            _ => bytes[at] ^= 1 << rng.u32(..8),
        }
    }
}

/// Restores whatever the bytes hold and puts it to use. False if they are refused.
fn exercise<G: Playable<L>, L: Sync + Default>(bytes: &[u8]) -> bool {
    let (leaves, on_change) = (L::default(), OnChange::Restart);
    let mut world = match (World::<G>::restore(bytes, on_change), Agent::<G>::restore(bytes, on_change)) {
        (Ok(world), _) => world,
        (_, Ok(mut agent)) => {
            let mut world = World::new(0);
            world.insert(agent);
            agent.tick(&leaves, &mut Events::new());
            world
        }
        _ => return false,
    };
    world.spawn(G::Monster::ALL[0]);
    for _ in 0..6 {
        world.ids().for_each(|id| _ = world.agent(id).unwrap().playing(&leaves));
        world.tick(&leaves);
    }
    assert_eq!(world.ids().count(), world.len());
    for id in world.ids().collect::<Vec<_>>() {
        assert!(world.despawn(id, &leaves));
    }
    true
}

fn fuzz<G: Playable<L>, L: Sync + Default>(snapshots: &[Vec<u8>]) {
    let rounds = std::env::var("PROOF_FUZZ").map_or(3000, |rounds| rounds.parse().unwrap());
    let (mut rng, mut accepted) = (Rng::with_seed(fight::seed()), 0);
    for _ in 0..rounds {
        let bytes = edited(rng.choice(snapshots).unwrap(), |bytes| mutate(bytes, &mut rng));
        let memory = allocation_counter::measure(|| {
            accepted += u32::from(catch_unwind(|| exercise::<G, L>(&bytes)).unwrap_or_else(|_| panic!("{bytes:?}")));
        });
        assert!(memory.bytes_max < 4 << 20, "{} bytes for {bytes:?}", memory.bytes_max);
    }
    assert!(accepted > rounds / 50, "only {accepted} forgeries got as far as a tick");
}

#[test]
fn forged_snapshots_neither_panic_nor_hoard_memory() {
    fuzz::<Game, ()>(&world_and_agent());
}

#[test]
fn nor_do_those_of_random_trees() {
    let mut fight = Fight::new(200, PACES[0]);
    (0..30).for_each(|_| _ = fight.turn());
    let agents: Vec<_> = fight.world.ids().map(|id| fight.world.agent(id).unwrap().snapshot()).collect();
    fuzz::<random::Game, Weather>(&agents);
}

#[test]
fn a_world_whose_clock_is_about_to_overflow_is_refused() {
    for age in [u64::MAX, u64::MAX - 1, u64::MAX - 5] {
        assert_eq!(errors(&aged::<Game>(age))[0], Some(SnapshotError::Corrupt));
    }
}
