//! `view`: one HTML page about every monster.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::progress;
use super::setup::Setup;
use crate::balance::Series;
use crate::failure::{Failure, say};
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::page::{self, Profile, Replay};
use crate::scenario::{Library, Scenario};
use crate::workbench::Workbench;

const LONGEST_REPLAY: u32 = 1_000_000;

/// The page is made after every save, so its balance charts get a budget.
const BALANCE_TICKS: u64 = 200_000;
const MOST_FIGHTS: u64 = 200;

#[derive(clap::Args)]
pub struct View {
    /// The page to write
    #[arg(long, value_name = "FILE", default_value = "view.html")]
    out: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// Fights behind each monster's balance charts [default: up to 200, fewer in a large game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    fights: Option<u32>,
}

impl View {
    pub fn run(&self, workbench: &Workbench) -> Result<(), Failure> {
        self.check()?;
        let (chosen, library) = (self.setup.monster(workbench)?, Library::new(workbench));
        let (mut scripts, mut faults) = (Vec::new(), library.strays.clone());
        for monster in 0..library.files.len() {
            let kind = MonsterKind::new(workbench, monster);
            let (mut scenarios, errors) = self.setup.scenarios(&kind, &library);
            if errors.has_errors() && self.setup.scenario.is_some() && chosen == Some(monster) {
                return Err(errors.into());
            }
            // The page is needed most when something is broken.
            faults.append(errors);
            scenarios.extend((scenarios.is_empty() && chosen == Some(monster)).then(Scenario::none));
            let ticks = self.setup.ticks.filter(|_| chosen.is_none_or(|chosen| chosen == monster));
            scripts.push(Script { kind, scenarios, ticks });
        }
        if faults.has_errors() {
            say(&format!("{faults}\nThe page leaves out the scenarios that have errors."));
        }

        let round: u64 =
            scripts.iter().filter_map(|it| it.scenarios.iter().map(|s| u64::from(it.length(s))).max()).sum();
        let fights = self.fights.unwrap_or((BALANCE_TICKS / round.max(1)).clamp(1, MOST_FIGHTS) as u32);
        let played = scripts.iter().filter(|script| !script.scenarios.is_empty());
        let progress = progress(played.count() as u64 * u64::from(fights), "fights");
        let profile = |script: &Script| {
            let (Script { kind, scenarios, ticks }, first_seed) = (script, self.setup.seed);
            let replay = |it: &Scenario| Replay::record(Fight::new(kind, it, first_seed, script.length(it)), &it.name);
            let series = Series { kind, scenarios, fights, first_seed, ticks: *ticks };
            let (replays, balance) = rayon::join(
                || scenarios.iter().map(replay).collect(),
                || (!scenarios.is_empty()).then(|| series.play(&progress)),
            );
            Profile::new(kind, replays, balance)
        };
        let html = page::render(workbench, scripts.par_iter().map(profile).collect(), chosen, self.setup.seed);
        progress.finish_and_clear();
        let path = self.out.display();
        fs::write(&self.out, html).map_err(|error| Failure::Usage(format!("can't write {path}: {error}")))?;
        say(&format!("Wrote {path}. Open it in a browser."));
        Ok(())
    }

    fn check(&self) -> Result<(), Failure> {
        if self.setup.ticks.is_some_and(|ticks| !(1..=LONGEST_REPLAY).contains(&ticks)) {
            return Err(Failure::Usage(format!("a replay has from 1 to {LONGEST_REPLAY} ticks")));
        }
        if self.out.is_file() && !may_replace(&self.out) {
            let path = self.out.display();
            return Err(Failure::Usage(format!(
                "{path} is not a page that `view` wrote\nhelp: choose another `--out`, or remove it"
            )));
        }
        Ok(())
    }
}

/// What to play for one monster.
struct Script<'a> {
    kind: MonsterKind<'a>,
    scenarios: Vec<Scenario>,
    ticks: Option<u32>,
}

impl Script<'_> {
    fn length(&self, scenario: &Scenario) -> u32 {
        self.ticks.unwrap_or(scenario.ticks(&self.kind).min(LONGEST_REPLAY))
    }
}

fn may_replace(file: &Path) -> bool {
    let mut head = Vec::new();
    let read = File::open(file).and_then(|file| file.take(512).read_to_end(&mut head));
    read.is_ok() && (head.is_empty() || String::from_utf8_lossy(&head).contains(page::SIGNATURE))
}
