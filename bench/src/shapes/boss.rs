//! Many of one boss, against the same boss written by hand.

use bt_runtime::{Path, Threads};

use super::{AGENTS, Report};
use crate::baselines::{Bonsai, Bosses, Boxed, Decide, Flat, PatternMachine, TreeMachine};
use crate::game::{Game, Monster};
use crate::generated::{ById, ByPool};
use crate::heap;
use crate::timing::{Implementation, Part, Times, interleave};
use crate::workload::{PATTERN_BOSS, TREE_BOSS, Tally};

fn generated(monster: Monster, agents: usize, path: Path) -> ByPool<Game> {
    ByPool::new(&[monster], agents, path, Threads::One)
}

pub fn tick(report: &mut Report) {
    for (monster, expected) in [(Monster::TreeBoss, TREE_BOSS), (Monster::PatternBoss, PATTERN_BOSS)] {
        let tally = generated(monster, 1024, Path::Vector).tally(1000);
        assert_eq!((tally.starts, tally.checksum), expected, "{monster} has the wrong checksum");
    }
    let [vector, _, ordinary, hand] = paths::<TreeMachine>(report, Monster::TreeBoss, AGENTS);
    report.figure("vs_hand", vector.speedup_over(&hand, Part::TICK));
    report.figure("ordinary_time_vs_hand", hand.speedup_over(&ordinary, Part::TICK));
    if report.prints {
        paths::<PatternMachine>(report, Monster::PatternBoss, AGENTS);
        paths::<TreeMachine>(report, Monster::TreeBoss, 1024);
        paths::<PatternMachine>(report, Monster::PatternBoss, 1024);
    }
}

fn paths<D: Decide>(report: &Report, monster: Monster, agents: usize) -> [Times; 4] {
    let implementations: [(_, &mut dyn Implementation); _] = [
        ("generated", &mut generated(monster, agents, Path::Vector)),
        ("generated, without AVX2", &mut generated(monster, agents, Path::Portable)),
        ("generated, ordinary tick", &mut generated(monster, agents, Path::Ordinary)),
        ("hand-written match", &mut Bosses::<D>::new(agents)),
    ];
    let results = interleave(agents, (20 * AGENTS / agents) as u32, implementations);
    report.table(&format!("{monster}, {agents} agents"), &results);
    results
}

pub fn whole_loop(report: &mut Report) {
    let implementations: [(_, &mut dyn Implementation); _] = [
        ("generated, inputs by id", &mut ById::<Game>::new(&vec![Monster::TreeBoss; AGENTS], AGENTS)),
        ("generated, inputs by pool", &mut generated(Monster::TreeBoss, AGENTS, Path::Vector)),
        ("hand-written match, inputs by id", &mut Bosses::<TreeMachine>::by_id(AGENTS)),
        ("hand-written match, inputs by index", &mut Bosses::<TreeMachine>::new(AGENTS)),
    ];
    let results = interleave(AGENTS, 20, implementations);
    report.table("The whole loop of TreeBoss, 102400 agents", &results);
    report.figure("whole_loop_vs_hand", results[0].speedup_over(&results[2], Part::WHOLE_LOOP));
}

pub fn other_trees(report: &mut Report) {
    let implementations: [(_, &mut dyn Implementation); _] = [
        ("generated", &mut generated(Monster::TreeBoss, AGENTS, Path::Vector)),
        ("one shared, flat tree", &mut Bosses::<Flat>::new(AGENTS)),
        ("Box<dyn Node>", &mut Bosses::<Boxed>::new(AGENTS)),
        ("bonsai-bt", &mut Bosses::<Bonsai>::new(AGENTS)),
    ];
    let results = interleave(AGENTS, 10, implementations);
    report.table("TreeBoss against other trees, 102400 agents", &results);
    for (key, other) in ["vs_flat", "vs_dyn", "vs_bonsai"].into_iter().zip(&results[1..]) {
        report.figure(key, results[0].speedup_over(other, Part::TICK));
    }
}

pub fn memory(report: &mut Report) {
    let (mut bosses, spawned) = heap::measure(|| generated(Monster::TreeBoss, AGENTS, Path::Vector));
    // The buffer is as large as the busiest tick: here the first, on which every agent starts an action.
    let (_, warmed) = heap::measure(|| bosses.tally(1));
    let (_, ticked) = heap::measure(|| bosses.run(1..201, &mut Tally::default()));
    report.figure("bytes_per_agent", spawned.bytes as f64 / AGENTS as f64);
    report.figure("event_bytes_per_agent", warmed.bytes as f64 / AGENTS as f64);
    report.figure("allocations_per_tick", ticked.allocations as f64 / 200.0);
}
