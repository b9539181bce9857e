//! However a world is ticked or saved, the events are the same.

use bt_runtime::{Named, OnChange, Path, Threads, World};
use fastrand::Rng;

use crate::fight::{self, Fight, PACES};
use crate::random::{Game, Monster};

const PATHS: [Path; 3] = [Path::Ordinary, Path::Portable, Path::Vector];

/// Replays a fight on the ordinary path in a world on `path`, which `meddle` gets before each tick.
fn follow(mut fight: Fight, ticks: u32, path: Path, mut meddle: impl FnMut(&mut World<Game>)) {
    let mut world = fight::world(path);
    for _ in 0..ticks {
        meddle(&mut world);
        fight.turn().replay(&mut world);
    }
    for id in fight.world.ids() {
        assert_eq!(world.blackboard(id), fight.world.blackboard(id), "{:?}", world.monster(id));
    }
    fight.ledger.audit(&world);
}

#[test]
fn the_vector_path_is_the_ordinary_one() {
    for pace in PACES {
        follow(Fight::new(600, pace), 300, Path::Vector, |_| {});
    }
}

#[test]
fn a_world_that_picks_a_layout_for_each_kind_does_the_same() {
    let mut fight = Fight::new(900, PACES[1]);
    fight.monsters.extend(Monster::ALL[..8].repeat(6));
    let mut world = World::new(fight::seed());
    for tick in 0..400 {
        fight.pace = PACES[tick / 100 % PACES.len()];
        fight.turn().replay(&mut world);
    }
}

#[test]
fn the_portable_path_is_the_ordinary_one() {
    follow(Fight::new(600, PACES[1]), 300, Path::Portable, |_| {});
}

#[test]
fn the_path_can_change_on_any_tick() {
    let mut rng = Rng::with_seed(fight::seed());
    follow(Fight::new(300, PACES[1]), 300, Path::Vector, |world| {
        if rng.u32(..8) == 0 {
            world.set_path(rng.choice(PATHS).unwrap());
        }
    });
}

#[test]
fn any_number_of_threads_gives_the_same_events_in_the_same_order() {
    let mut trial = Fight::new(300, PACES[1]);
    (0..50).for_each(|_| _ = trial.turn());
    let hardiest = Monster::ALL.iter().copied().max_by_key(|&monster| trial.world.pool(monster).len()).unwrap();

    let mut fight = Fight::new(7_000, PACES[1]);
    fight.monsters.extend([hardiest; 2].repeat(Monster::ALL.len()));
    let mut worlds = [(2, Path::Vector), (5, Path::Ordinary)].map(|(threads, path)| {
        let mut world = fight::world(path);
        world.set_threads(Threads::Always);
        (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), world)
    });
    for _ in 0..20 {
        let turn = fight.turn();
        worlds.iter_mut().for_each(|(threads, world)| threads.install(|| turn.replay(world)));
    }
    assert!(worlds[0].1.pool(hardiest).len() > 4096, "one pool has several chunks");
}

#[test]
fn a_world_goes_on_from_a_snapshot_of_any_tick() {
    // The longer gap lets restored agents fall asleep, and be saved so.
    for gap in [1, 17] {
        follow(Fight::new(150, PACES[1]), 200, Path::Vector, |world| {
            if world.now().is_multiple_of(gap) {
                let snapshot = world.snapshot();
                *world = World::restore(&snapshot, OnChange::Refuse).unwrap();
                world.force_columns();
                assert_eq!(world.snapshot(), snapshot);
            }
        });
    }
}
