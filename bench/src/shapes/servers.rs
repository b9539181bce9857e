//! What real servers have besides one large kind: small worlds, many kinds, wide blackboards and busy monsters.

use std::hint::black_box;

use bt_rules::random::mix;
use bt_runtime::{AgentId, Named, Path, Threads, World, Writable};

use super::{AGENTS, Report};
use crate::busy::{RaiderMachines, Raiders};
use crate::games::{Perceiving, kinds, variables_3, variables_20, variables_200};
use crate::generated::{ById, ByPool, LoneAgents};
use crate::heap;
use crate::timing::{Implementation, Part, interleave};
use crate::workload::Tally;

pub fn busy(report: &mut Report) {
    let implementations: [(_, &mut dyn Implementation); _] =
        [("generated", &mut Raiders::new(AGENTS)), ("hand-written match", &mut RaiderMachines::new(AGENTS))];
    let results = interleave(AGENTS, 40, implementations);
    report.table("The busy mix, 102400 agents", &results);
    report.figure("busy_vs_hand", results[0].speedup_over(&results[1], Part::TICK_AND_EVENTS));
    report.figure("busy_whole_loop_vs_hand", results[0].speedup_over(&results[1], Part::WHOLE_LOOP));
}

pub fn small_worlds(report: &mut Report) {
    let all = kinds::Monster::ALL;
    let kinds = Vec::from_iter((0..40_000).map(|agent| all[mix(0, agent) as usize % all.len()]));
    let time = against_lone_agents::<kinds::Game>(report, "2000 worlds of 20 agents, of 3000 kinds", &kinds, 20);
    report.figure("small_worlds_time_vs_vec", time);
    let worlds = warm_bytes(|| ById::<kinds::Game>::new(&kinds, 20)) - (kinds.len() * size_of::<AgentId>()) as f64;
    report.figure("small_worlds_heap_vs_vec", worlds / warm_bytes(|| LoneAgents::<kinds::Game>::new(&kinds, 20)));
}

fn warm_bytes<T: Implementation>(new: impl FnOnce() -> T) -> f64 {
    let (_alive, usage) = heap::measure(|| {
        let mut implementation = new();
        implementation.tally(100);
        implementation
    });
    usage.bytes as f64
}

pub fn many_kinds(report: &mut Report) {
    let kinds = Vec::from_iter(kinds::Monster::ALL.iter().flat_map(|&kind| [kind; 2]));
    let time = against_lone_agents::<kinds::Game>(report, "One world of 3000 kinds, two of each", &kinds, kinds.len());
    report.figure("many_kinds_time_vs_vec", time);
}

pub fn mixed(report: &mut Report) {
    let [mut vector, mut ordinary] = [Path::Vector, Path::Ordinary]
        .map(|path| ByPool::<kinds::Game>::new(&kinds::Monster::ALL[2..52], AGENTS, path, Threads::One));
    let results = interleave(AGENTS, 20, [("generated", &mut vector), ("generated, ordinary tick", &mut ordinary)]);
    report.table("50 kinds spawned in turn, 102400 agents", &results);
}

pub fn awake(report: &mut Report) {
    fn worst<G: Perceiving>(report: &Report, variables: usize) -> f64 {
        let time = |&monster| {
            let title = format!("{monster:?}, always awake, {variables} variables, 4096 agents");
            against_lone_agents::<G>(report, &title, &[monster; 4096], 4096)
        };
        G::Monster::ALL.iter().map(time).fold(0.0, f64::max)
    }
    let narrow = worst::<variables_3::Game>(report, 3);
    let wide = worst::<variables_20::Game>(report, 20).max(worst::<variables_200::Game>(report, 200));
    report.figure("awake_time_vs_vec", narrow.max(wide));
}

/// Gives the time of the worlds' ticks over that of the lone agents'.
fn against_lone_agents<G: Perceiving>(report: &Report, title: &str, kinds: &[G::Monster], per_world: usize) -> f64 {
    let implementations: [(_, &mut dyn Implementation); _] =
        [("World", &mut ById::<G>::new(kinds, per_world)), ("Vec<Agent>", &mut LoneAgents::<G>::new(kinds, per_world))];
    let results = interleave(kinds.len(), (600_000 / kinds.len()) as u32, implementations);
    report.table(title, &results);
    results[1].speedup_over(&results[0], Part::TICK)
}

pub fn one_variable(report: &mut Report) {
    let implementations: [(_, &mut dyn Implementation); _] = [
        ("set, 20 variables", &mut Writes::new(|world, id, hp| set(world, id, variables_20::variables::hp, hp))),
        ("set, 200 variables", &mut Writes::new(|world, id, hp| set(world, id, variables_200::variables::hp, hp))),
        ("update through a call, 20 variables", &mut Writes::new(update::<variables_20::Game>)),
        ("update through a call, 200 variables", &mut Writes::new(update::<variables_200::Game>)),
    ];
    let results = interleave(WRITTEN, 100, implementations);
    report.table("Writing one variable by id, 1024 agents", &results);
    report.figure("set_time_200_vs_20", results[0].speedup_over(&results[1], Part::INPUTS));
}

const WRITTEN: usize = 1024;

#[inline(never)]
fn set<G: Perceiving>(world: &mut World<G>, id: AgentId, variable: impl Writable<G, Value = i32>, value: i32) {
    world.set(id, variable, value);
}

fn update<G: Perceiving>(world: &mut World<G>, id: AgentId, hp: i32) {
    world.update(id, |blackboard| *G::inputs(black_box(blackboard)).0 = hp);
}

/// A world that is only written to.
struct Writes<G: Perceiving, F> {
    world: World<G>,
    ids: Vec<AgentId>,
    write: F,
}

impl<G: Perceiving, F: Fn(&mut World<G>, AgentId, i32) + Send> Writes<G, F> {
    fn new(write: F) -> Self {
        let mut world = World::new(0);
        Self { ids: (0..WRITTEN).map(|_| world.spawn(G::Monster::ALL[0])).collect(), world, write }
    }
}

impl<G: Perceiving, F: Fn(&mut World<G>, AgentId, i32) + Send> Implementation for Writes<G, F> {
    fn write_inputs(&mut self, tick: u32) {
        self.ids.iter().for_each(|&id| (self.write)(&mut self.world, id, tick.cast_signed()));
    }

    fn tick(&mut self, _: u32) {}

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        let mut blackboard = self.world.blackboard(self.ids[tick as usize % WRITTEN]).expect("nobody leaves");
        tally.checksum += *G::inputs(&mut blackboard).0 as u64;
    }
}
