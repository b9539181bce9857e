//! Times reloads and recording: `cargo run --release -p reloads`. `docs/live.md` has the figures.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bt_runtime::live::{Keep, Patch};
use bt_runtime::{Named, Threads, World};
use reloads::Weather;
use reloads::before::{Game, Monster};

const AGENTS: usize = 100_000;
const RECORDED: usize = 1_000;
const RUNS: usize = 7;
const TICKS: u32 = 10;

const PATCHES: [(&str, &[u8]); 2] = [
    ("stats", include_bytes!(concat!(env!("OUT_DIR"), "/stats.btp"))),
    ("rules", include_bytes!(concat!(env!("OUT_DIR"), "/rules.btp"))),
];

fn main() {
    println!("{AGENTS} agents in mid-fight, on one thread; the median of {RUNS} runs");
    for (name, bytes) in PATCHES {
        let loading = time(|| _ = Patch::<Game>::load(bytes).expect("the patch fits"));
        let [before, reload, after] = medians(|| {
            let mut world = in_mid_fight(AGENTS);
            [play(&mut world), time(|| _ = world.reload(bytes)), play(&mut world)]
        });
        println!(
            "every monster's {name}: load {loading:.2?}, reload {reload:.2?}, a tick {before:.2?} before and {after:.2?} after"
        );
    }

    let [none, one] = medians(|| {
        let (mut plain, mut recording) = (in_mid_fight(AGENTS), in_mid_fight(AGENTS));
        let last = recording.ids().last().expect("there are agents");
        recording.record(last);
        [play(&mut plain), play(&mut recording)]
    });
    println!("a tick with none recorded {none:.2?}, with one {one:.2?}");

    let mut bytes = 0;
    let [compiled, recorded] = medians(|| {
        let (mut plain, mut recording) = (in_mid_fight(RECORDED), in_mid_fight(RECORDED));
        recording.start_recording(Keep::UntilSaved);
        Monster::ALL.iter().for_each(|&monster| recording.record_all(monster));
        play(&mut recording);
        recording.save_recording();
        play(&mut plain);
        let times = [play(&mut plain), play(&mut recording)];
        bytes = recording.save_recording().len() / RECORDED / TICKS as usize;
        times.map(|time| time / RECORDED as u32)
    });
    println!("one agent's tick: {compiled:?} compiled, {recorded:?} and {bytes} bytes recorded");
}

fn in_mid_fight(agents: usize) -> World<Game> {
    let mut world = World::new(1);
    world.set_threads(Threads::One);
    Monster::ALL.iter().cycle().take(agents).for_each(|&monster| _ = world.spawn(monster));
    (0..3).for_each(|_| _ = play(&mut world));
    world
}

/// The mean of some ticks, before each of which every agent's distance changes.
fn play(world: &mut World<Game>) -> Duration {
    let ticks = (0..TICKS).map(|_| {
        let now = world.now() as usize;
        for &monster in Monster::ALL {
            world.pool(monster).update(|index, it| it.distance = ((index + now) % 100) as f32 / 10.0);
        }
        time(|| {
            world.tick(&Weather { is_clear: true });
            black_box(world.drain_events().len());
        })
    });
    ticks.sum::<Duration>() / TICKS
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn medians<const N: usize>(mut run: impl FnMut() -> [Duration; N]) -> [Duration; N] {
    let mut runs = [(); RUNS].map(|()| run());
    std::array::from_fn(|column| {
        runs.sort_by_key(|run| run[column]);
        runs[RUNS / 2][column]
    })
}
