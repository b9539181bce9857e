//! Every implementation plays the same fight.

use bench::baselines::{Bonsai, Bosses, Boxed, Flat, PatternMachine, TreeMachine};
use bench::busy::{RaiderMachines, Raiders};
use bench::game::{Game, Monster};
use bench::games::variables_20;
use bench::generated::{ById, ByPool, LoneAgents};
use bench::timing::Implementation;
use bench::workload::{PATTERN_BOSS, TREE_BOSS};
use bt_runtime::{Named, Path, Threads};

const AGENTS: usize = 1024;
const TICKS: u32 = 1000;

fn agree(monster: Monster, expected: (u64, u64), baselines: &mut [&mut dyn Implementation]) {
    let generated = |path| ByPool::<Game>::new(&[monster], AGENTS, path, Threads::One).tally(TICKS);
    let tally = generated(Path::Vector);
    assert_eq!((tally.starts, tally.checksum), expected);
    assert_eq!(generated(Path::Ordinary), tally);
    for baseline in baselines {
        assert_eq!(baseline.tally(TICKS), tally);
    }
}

#[test]
fn the_tree_boss_has_its_checksum() {
    let baselines: &mut [&mut dyn Implementation] = &mut [
        &mut Bosses::<TreeMachine>::by_id(AGENTS),
        &mut Bosses::<Flat>::new(AGENTS),
        &mut Bosses::<Boxed>::new(AGENTS),
        &mut Bosses::<Bonsai>::new(AGENTS),
    ];
    agree(Monster::TreeBoss, TREE_BOSS, baselines);
}

#[test]
fn the_pattern_boss_has_its_checksum() {
    agree(Monster::PatternBoss, PATTERN_BOSS, &mut [&mut Bosses::<PatternMachine>::new(AGENTS)]);
}

#[test]
fn the_busy_mix_plays_as_its_state_machine_does() {
    assert_eq!(Raiders::new(256).tally(TICKS), RaiderMachines::new(256).tally(TICKS));
}

/// Its blackboard is wide, so its agents move to rows, and back for a trial of the vector path.
#[test]
fn a_boss_that_never_sleeps_plays_in_a_world_as_on_its_own() {
    let kinds = variables_20::Monster::ALL.repeat(40);
    let lone = LoneAgents::<variables_20::Game>::new(&kinds, kinds.len()).tally(1100);
    assert_eq!(ById::<variables_20::Game>::new(&kinds, kinds.len()).tally(1100), lone);
}
