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

macro_rules! patch {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".btp"))
    };
}

/// Each is applied on top of those before it in its list.
const RELOADS: [&[(&str, &[u8])]; 3] = [
    &[("stats", patch!("stats")), ("then a third's locks", patch!("locks"))],
    &[("rules", patch!("rules")), ("then other trees", patch!("trees")), ("then back", patch!("back"))],
    &[("other trees", patch!("trees"))],
];

fn main() {
    println!("{AGENTS} agents in mid-fight, on one thread; the median of {RUNS} runs");
    RELOADS.iter().for_each(|patches| reload(patches, &|| in_mid_fight(AGENTS)));
    println!("on all threads");
    reload(&RELOADS[1][..1], &|| {
        let mut world = in_mid_fight(AGENTS);
        world.set_threads(Threads::Auto);
        world
    });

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

fn reload(patches: &[(&str, &[u8])], world: &dyn Fn() -> World<Game>) {
    let mut results = vec![Vec::new(); patches.len()];
    for _ in 0..RUNS {
        let mut world = world();
        for ((_, bytes), results) in patches.iter().zip(&mut results) {
            let (before, mut patch) = (play(&mut world), None);
            let load = time(|| patch = Some(Patch::load(bytes).expect("the patch fits")));
            let apply = time(|| _ = world.apply(&patch.expect("it was loaded")));
            let ticks = [(); TICKS as usize].map(|()| tick(&mut world));
            results.push([
                before,
                load,
                apply,
                ticks[0],
                mean(&ticks[1..]),
                *ticks.iter().max().expect("there are some"),
            ]);
        }
    }
    for ((name, _), results) in patches.iter().zip(results) {
        let [before, load, apply, first, later, worst] = median(results);
        println!(
            "{name:>22}: a tick {before:.1?}, load {load:.1?}, reload {apply:.2?}, first tick {first:.1?}, \
             later {later:.1?}, worst {worst:.1?}"
        );
    }
}

fn in_mid_fight(agents: usize) -> World<Game> {
    let mut world = World::new(1);
    world.set_threads(Threads::One);
    Monster::ALL.iter().cycle().take(agents).for_each(|&monster| _ = world.spawn(monster));
    (0..3).for_each(|_| _ = play(&mut world));
    world
}

fn play(world: &mut World<Game>) -> Duration {
    mean(&[(); TICKS as usize].map(|()| tick(world)))
}

/// Every agent's distance changes before it.
fn tick(world: &mut World<Game>) -> Duration {
    let now = world.now() as usize;
    for &monster in Monster::ALL {
        world.pool(monster).update(|index, it| it.distance = ((index + now) % 100) as f32 / 10.0);
    }
    time(|| {
        world.tick(&Weather { is_clear: true });
        black_box(world.drain_events().len());
    })
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn medians<const N: usize>(mut run: impl FnMut() -> [Duration; N]) -> [Duration; N] {
    median((0..RUNS).map(|_| run()).collect())
}

fn median<const N: usize>(mut runs: Vec<[Duration; N]>) -> [Duration; N] {
    std::array::from_fn(|column| {
        runs.sort_by_key(|run| run[column]);
        runs[runs.len() / 2][column]
    })
}
