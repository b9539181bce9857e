//! `balance`: how a monster spends many fights.

mod against;
mod csv;
mod text;

use std::ffi::OsString;
use std::io::Write;

use super::progress;
use crate::balance::{FIGHTS, Series};
use crate::compare::{self, Old};
use crate::failure::{Failure, say};
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::setup::Setup;
use crate::table::plain;
use crate::workbench::Workbench;

#[derive(clap::Args)]
pub struct Balance {
    #[command(flatten)]
    pub(super) setup: Setup,
    /// Fights for each monster, with seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = FIGHTS, value_parser = clap::value_parser!(u32).range(1..))]
    fights: u32,
    /// A table to read, or CSV for a spreadsheet
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Show what has changed since another sheets folder, or a git revision
    #[arg(long, value_name = "OLD")]
    against: Option<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
}

impl Balance {
    pub fn run(&self, workbench: &Workbench, out: &mut dyn Write) -> Result<(), Failure> {
        let Some(old) = &self.against else {
            let results = self.each_monster(workbench, |series, progress| series.play(progress))?;
            return Ok(match self.format {
                Format::Text => results.iter().try_for_each(|(monster, it)| text::write(monster, it, out)),
                Format::Csv => csv::write(&results, out),
            }?);
        };
        let old = Old::open(old, workbench)?;
        // The old sheets aren't compiled, and both sides must stand in for the same Rust.
        let workbench = &workbench.interpreted();
        let cells = compare::changed_cells(&old.workbench, workbench);
        let results =
            self.each_monster(workbench, |series, progress| compare::monster(series, &old.workbench, progress))?;
        Ok(match self.format {
            Format::Text => against::write_text(&old.name, &cells, &results, out),
            Format::Csv => against::write_csv(&cells, &results, out),
        }?)
    }

    fn each_monster<T>(
        &self,
        workbench: &Workbench,
        play: impl Fn(&Series, &indicatif::ProgressBar) -> T,
    ) -> Result<Vec<(String, T)>, Failure> {
        let (monsters, library) = (self.setup.monsters(workbench)?, Library::new(workbench));
        let progress = progress(monsters.len() as u64 * u64::from(self.fights), "fights");
        let mut results = Vec::new();
        for monster in monsters {
            let kind = MonsterKind::new(workbench, monster);
            let (mut scenarios, faults) = self.setup.scenarios(&kind, &library);
            if faults.has_errors() {
                return Err(faults.into());
            }
            scenarios.iter().try_for_each(|scenario| self.setup.check_length(&kind, scenario))?;
            scenarios.extend(scenarios.is_empty().then(Scenario::none));
            let key = kind.monster.key.clone();
            for (scenario, stand_ins) in scenarios.iter().filter_map(|it| Some((&it.name, it.stand_ins(&kind)?))) {
                progress.suspend(|| say(&plain(&format!("{key}, {scenario}. {stand_ins}"))));
            }
            let Setup { seed: first_seed, ticks, .. } = self.setup;
            let series = Series { kind: &kind, scenarios: &scenarios, fights: self.fights, first_seed, ticks };
            results.push((key, play(&series, &progress)));
        }
        progress.finish_and_clear();
        Ok(results)
    }
}
