//! Runs the benchmark. docs/performance.md has the method.

use bench::baselines::{Bonsai, Boxed, Herd, PatternMachine, TreeMachine};
use bench::game::Monster;
use bench::heap;
use bench::ours::Generated;
use bench::race::{self, race};
use bench::workload::{Crowd, PATTERN_BOSS, TREE_BOSS, Tally};
use bt_runtime::{Named, Path, Threads};
use clap::Parser;

#[global_allocator]
static ALLOCATOR: heap::Counting = heap::Counting;

const CROWD: usize = 102_400;

/// Times the generated boss against hand-written ones.
#[derive(Parser)]
struct Options {
    /// Print only the headline figures, as one JSON object.
    #[arg(long)]
    json: bool,
    /// Compare only with the hand-written state machines, which takes a few seconds.
    #[arg(long, conflicts_with = "json")]
    quick: bool,
}

fn main() {
    let Options { json, quick } = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("warning: these figures mean nothing without --release");
    }
    let show = |title: &str, results: &[race::Result]| {
        assert!(results.iter().all(|it| it.tally == results[0].tally), "{title}: the events differ");
        if !json {
            print_table(title, results);
        }
    };
    for (monster, expected) in [(Monster::TreeBoss, TREE_BOSS), (Monster::PatternBoss, PATTERN_BOSS)] {
        let tally = Tally::of(&mut ours(monster, 1024, Path::Vector), 1000);
        assert_eq!((tally.starts, tally.checksum), expected, "{monster:?} has the wrong checksum");
    }
    if !json {
        for agents in [CROWD, 1024] {
            show(
                &format!("TreeBoss, {agents} agents"),
                &paths(Monster::TreeBoss, agents, Herd::<TreeMachine>::new(agents)),
            );
            show(
                &format!("PatternBoss, {agents} agents"),
                &paths(Monster::PatternBoss, agents, Herd::<PatternMachine>::new(agents)),
            );
        }
    }
    if quick {
        return;
    }
    let (libraries, threads, memory) = (libraries(), threads(), memory());
    show("TreeBoss against other trees, 102400 agents", &libraries);
    show("TreeBoss on threads, 1024000 agents", &threads);
    if json {
        let [generated, hand, boxed, bonsai] = &libraries;
        let figures = serde_json::json!({
            "vs_hand": generated.speedup_over(hand),
            "vs_dyn": generated.speedup_over(boxed),
            "vs_bonsai": generated.speedup_over(bonsai),
            "bytes_per_agent": memory.bytes_per_agent,
            "allocations_per_tick": memory.allocations_per_tick,
            "two_threads": threads[0].speedup_over(&threads[1]),
        });
        return println!("{figures}");
    }
    show("50 kinds of monster mixed, 102400 agents", &mixed());
    println!("{:.1} bytes per agent, and {:.1} more in the event buffer", memory.bytes_per_agent, memory.event_bytes);
    println!("{} allocations per tick", memory.allocations_per_tick);
}

fn ours(monster: Monster, agents: usize, path: Path) -> Generated {
    Generated::new(&[monster], agents, path, Threads::One)
}

fn paths(monster: Monster, agents: usize, mut hand: impl Crowd) -> [race::Result; 4] {
    let [mut vector, mut portable, mut ordinary] =
        [Path::Vector, Path::Portable, Path::Ordinary].map(|path| ours(monster, agents, path));
    let crowds: [(_, &mut dyn Crowd); _] = [
        ("generated", &mut vector),
        ("generated, baseline instructions", &mut portable),
        ("generated, ordinary tick", &mut ordinary),
        ("hand-written match", &mut hand),
    ];
    race(agents, (3 * CROWD * 10 / agents) as u32, crowds)
}

fn libraries() -> [race::Result; 4] {
    let crowds: [(_, &mut dyn Crowd); _] = [
        ("generated", &mut ours(Monster::TreeBoss, CROWD, Path::Vector)),
        ("hand-written match", &mut Herd::<TreeMachine>::new(CROWD)),
        ("Box<dyn Node>", &mut Herd::<Boxed>::new(CROWD)),
        ("bonsai-bt", &mut Herd::<Bonsai>::new(CROWD)),
    ];
    race(CROWD, 25, crowds)
}

fn threads() -> [race::Result; 2] {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().expect("nothing has started rayon yet");
    let [mut two, mut one] =
        [Threads::Auto, Threads::One].map(|it| Generated::new(&[Monster::TreeBoss], 10 * CROWD, Path::Vector, it));
    race(10 * CROWD, 20, [("two threads", &mut two), ("one thread", &mut one)])
}

fn mixed() -> [race::Result; 2] {
    let kinds = &Monster::ALL[Monster::ALL.len().saturating_sub(50)..];
    let [mut vector, mut ordinary] =
        [Path::Vector, Path::Ordinary].map(|path| Generated::new(kinds, CROWD, path, Threads::One));
    race(CROWD, 30, [("generated", &mut vector), ("generated, ordinary tick", &mut ordinary)])
}

struct Memory {
    bytes_per_agent: f64,
    /// The buffer is as large as the busiest tick: here the first, on which every agent starts an action.
    event_bytes: f64,
    allocations_per_tick: f64,
}

fn memory() -> Memory {
    let (mut crowd, spawned) = heap::measure(|| ours(Monster::TreeBoss, CROWD, Path::Vector));
    let (_, warmed) = heap::measure(|| Tally::of(&mut crowd, 1));
    let (_, ticked) = heap::measure(|| {
        for tick in 1..=200 {
            crowd.feed(tick);
            crowd.tick(tick);
            crowd.drain(&mut Tally::default(), tick);
        }
    });
    Memory {
        bytes_per_agent: spawned.bytes as f64 / CROWD as f64,
        event_bytes: warmed.bytes as f64 / CROWD as f64,
        allocations_per_tick: ticked.allocations as f64 / 200.0,
    }
}

fn print_table(title: &str, results: &[race::Result]) {
    println!("{title:<48}{:>10}{:>10}{:>10}", "tick ns", "input ns", "ratio");
    for result in results {
        println!(
            "  {:<46}{:>10.2}{:>10.2}{:>10.2}",
            result.name,
            result.tick(),
            result.input(),
            results[0].speedup_over(result)
        );
    }
    println!();
}
