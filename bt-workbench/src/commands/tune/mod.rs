//! `tune`: the time of a world's tick, by threads and agents.

mod workload;

use std::io::Write;
use std::iter;
use std::time::Duration;

use clap::value_parser;
use indicatif::ProgressBar;
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::workload::{Script, Workload};
use super::progress;
use crate::failure::Failure;
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::setup::Setup;
use crate::table::{Align, Table, counted};
use crate::workbench::Workbench;

/// The thread counts take turns, so that a busy spell of the machine hits them all.
const ROUNDS: usize = 7;
const TICKS_PER_ROUND: u32 = 30;

#[derive(clap::Args)]
pub struct Tune {
    /// Only this monster [default: an even mix of all]
    #[arg(long, value_name = "KEY", allow_negative_numbers = true)]
    monster: Option<String>,
    /// The sizes of world to try
    #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "1000,10000,100000,1000000")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    agents: Vec<u32>,
    /// The thread counts to try [default: 1, 2, 4 and so on up to this machine's]
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=1024))]
    threads: Vec<u16>,
}

impl Tune {
    pub fn run(&self, workbench: &Workbench, out: &mut dyn Write) -> Result<(), Failure> {
        let (scripts, pools) = (self.scripts(workbench)?, self.pools()?);
        let progress = progress((self.agents.len() * pools.len() * ROUNDS) as u64, "rounds");
        let counts: Vec<_> = pools.iter().map(|pool| counted(pool.current_num_threads(), "thread")).collect();
        let headings =
            ["agents", "events"].into_iter().chain(counts.iter().map(String::as_str)).chain(["fastest", "of a tick"]);
        let mut table = Table::new(&Vec::from_iter(headings.map(|heading| (heading, Align::Right))));
        for &agents in &self.agents {
            let world = workbench.compiled.and_then(|game| game.world()).ok_or_else(|| {
                Failure::Usage("a debug build's times mean nothing\nhelp: run `cargo run --release -- tune`".into())
            })?;
            let (times, events) = measure(&mut Workload::new(world, &scripts, agents as usize), &pools, &progress);
            let fastest = (0..times.len()).min_by_key(|&index| times[index]).unwrap_or(0);
            let load = times[fastest].as_secs_f64() * f64::from(workbench.model.tick_rate) * 100.0;
            let mut row = vec![agents.to_string(), events.to_string()];
            row.extend(times.iter().map(|time| format!("{:.3} ms", time.as_secs_f64() * 1e3)));
            table.push([row, vec![counts[fastest].clone(), format!("{load:.2}%")]].concat());
        }
        progress.finish_and_clear();
        let (kinds, rate) = (counted(scripts.len(), "kind"), workbench.model.tick_rate);
        writeln!(out, "One tick of a world with {kinds} of monster, at {rate} ticks a second\n")?;
        Ok(table.write(out)?)
    }

    /// Each monster with its main scenario.
    fn scripts(&self, workbench: &Workbench) -> Result<Vec<Script>, Failure> {
        let (setup, library) = (Setup { monster: self.monster.clone(), ..Setup::default() }, Library::new(workbench));
        let script = |monster: usize| {
            let kind = MonsterKind::new(workbench, monster);
            let (scenarios, faults) = library.scenarios(&kind);
            if faults.has_errors() {
                return Err(faults.into());
            }
            Ok(Script::new(&kind, scenarios.first().unwrap_or(&Scenario::none())))
        };
        setup.monsters(workbench)?.into_iter().map(script).collect()
    }

    fn pools(&self) -> Result<Vec<ThreadPool>, Failure> {
        let mut counts: Vec<_> = self.threads.iter().map(|&count| usize::from(count)).collect();
        if counts.is_empty() {
            let cores = rayon::current_num_threads();
            counts.extend(iter::successors(Some(1), |&count| (count < cores).then_some(cores.min(count * 2))));
        }
        let pools = counts.into_iter().map(|count| ThreadPoolBuilder::new().num_threads(count).build());
        pools.collect::<Result<_, _>>().map_err(|error| Failure::Usage(format!("can't start the threads: {error}")))
    }
}

/// For each pool a tick's time in the median round, and the mean number of a tick's events.
fn measure(workload: &mut Workload, pools: &[ThreadPool], progress: &ProgressBar) -> (Vec<Duration>, usize) {
    let (mut rounds, mut events) = (vec![[Duration::ZERO; ROUNDS]; pools.len()], 0);
    for round in 0..ROUNDS {
        for (pool, times) in pools.iter().zip(&mut rounds) {
            let threaded = pool.current_num_threads() > 1;
            pool.install(|| {
                for (time, emitted) in (0..TICKS_PER_ROUND).map(|_| workload.tick(threaded)) {
                    times[round] += time;
                    events += emitted;
                }
            });
            progress.inc(1);
        }
    }
    let medians = rounds.iter_mut().map(|times| *times.select_nth_unstable(ROUNDS / 2).1 / TICKS_PER_ROUND);
    (medians.collect(), events / (ROUNDS * pools.len() * TICKS_PER_ROUND as usize))
}
