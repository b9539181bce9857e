//! One world on two threads, against the most that this machine's two threads can do.

use std::ops::Range;
use std::thread;
use std::time::Duration;

use bt_runtime::{AgentId, Event, Path, Threads};

use super::Report;
use crate::game::{Game, Monster};
use crate::generated::ByPool;
use crate::timing::{Implementation, Part, interleave};
use crate::workload::Tally;

const AGENTS: usize = 10 * super::AGENTS;

pub fn two_threads(report: &mut Report) {
    let bosses = |agents, threads| ByPool::<Game>::new(&[Monster::TreeBoss], agents, Path::Vector, threads);
    let halves = [0, AGENTS as u32 / 2].map(|first| Half { bosses: bosses(AGENTS / 2, Threads::One), first });
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().expect("nothing has started rayon yet");
    let implementations: [(_, &mut dyn Implementation); _] = [
        ("one world, two threads", &mut bosses(AGENTS, Threads::Auto)),
        ("one world, one thread", &mut bosses(AGENTS, Threads::One)),
        ("two worlds of half the size, a thread each", &mut Unrelated(halves)),
    ];
    let results = interleave(AGENTS, 20, implementations);
    report.table("TreeBoss, 1024000 agents", &results);
    report.figure("two_threads", results[0].speedup_over(&results[1], Part::TICK));
    report.figure("thread_efficiency", results[0].speedup_over(&results[2], Part::TICK));
}

/// A world whose agents count from `first`.
struct Half {
    bosses: ByPool<Game>,
    first: u32,
}

impl Implementation for Half {
    fn write_inputs(&mut self, tick: u32) {
        self.bosses.write_inputs_from(self.first, tick);
    }

    fn tick(&mut self, tick: u32) {
        self.bosses.tick(tick);
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        let renumber =
            |it: Event<Game>| Event::new(AgentId::from_bits(it.agent.to_bits() + u64::from(self.first)), it.kind);
        tally.count_all(tick, self.bosses.world().drain_events().map(renumber));
    }
}

/// Two threads that never wait for each other within a round.
struct Unrelated([Half; 2]);

impl Implementation for Unrelated {
    fn write_inputs(&mut self, tick: u32) {
        self.0.iter_mut().for_each(|half| half.write_inputs(tick));
    }

    fn tick(&mut self, tick: u32) {
        self.0.iter_mut().for_each(|half| half.tick(tick));
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        self.0.iter_mut().for_each(|half| half.read_events(tick, tally));
    }

    fn run(&mut self, ticks: Range<u32>, tally: &mut Tally) -> [Duration; 3] {
        let ([first, second], mut other) = (&mut self.0, Tally::default());
        let (ours, theirs) = thread::scope(|scope| {
            let thread = scope.spawn(|| second.run(ticks.clone(), &mut other));
            (first.run(ticks.clone(), tally), thread.join().expect("the boss doesn't panic"))
        });
        tally.starts += other.starts;
        (tally.checksum, tally.others) =
            (tally.checksum.wrapping_add(other.checksum), tally.others.wrapping_add(other.others));
        [0, 1, 2].map(|part| (ours[part] + theirs[part]) / 2)
    }
}
