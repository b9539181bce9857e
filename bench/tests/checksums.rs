//! Every implementation plays the same fight.

use bench::baselines::{Bonsai, Boxed, Herd, PatternMachine, TreeMachine};
use bench::game::Monster;
use bench::ours::Generated;
use bench::workload::{Crowd, PATTERN_BOSS, TREE_BOSS, Tally};
use bt_runtime::{Path, Threads};

const AGENTS: usize = 1024;
const TICKS: u32 = 1000;

fn agree(monster: Monster, expected: (u64, u64), baselines: &mut [&mut dyn Crowd]) {
    let ours = |path| Tally::of(&mut Generated::new(&[monster], AGENTS, path, Threads::One), TICKS);
    let tally = ours(Path::Vector);
    assert_eq!((tally.starts, tally.checksum), expected);
    assert_eq!(ours(Path::Ordinary), tally);
    for baseline in baselines {
        assert_eq!(Tally::of(*baseline, TICKS), tally);
    }
}

#[test]
fn the_tree_boss_has_its_checksum() {
    let (mut hand, mut boxed, mut bonsai) =
        (Herd::<TreeMachine>::new(AGENTS), Herd::<Boxed>::new(AGENTS), Herd::<Bonsai>::new(AGENTS));
    agree(Monster::TreeBoss, TREE_BOSS, &mut [&mut hand, &mut boxed, &mut bonsai]);
}

#[test]
fn the_pattern_boss_has_its_checksum() {
    agree(Monster::PatternBoss, PATTERN_BOSS, &mut [&mut Herd::<PatternMachine>::new(AGENTS)]);
}
