//! The arguments that choose a fight.

use std::path::PathBuf;

use crate::sim::failure::Failure;
use crate::sim::role::Role;
use crate::sim::scenario::{self, Scenario};
use crate::sim::stage::{NO_MONSTERS, Stage};

#[derive(clap::Args, Default)]
pub struct Setup {
    /// The monster's key [default: the one that the scenario is named after]
    #[arg(long, value_name = "KEY", allow_negative_numbers = true)]
    pub monster: Option<String>,
    /// A sheet with a `tick` column, and a column for each variable that it writes
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Stop after this many ticks [default: ten seconds after the scenario's last row]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Decides every random draw
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

impl Setup {
    /// The monster, if the arguments name one.
    pub fn monster(&self, stage: &Stage) -> Result<Option<usize>, Failure> {
        match (&self.monster, &self.scenario) {
            (_, Some(file)) if !file.exists() => Err(Failure::Usage(format!("there is no file {}", file.display()))),
            (Some(key), _) => stage.monster(key).map(Some),
            (None, Some(file)) => scenario::owner(file, stage).map(Some).ok_or_else(|| {
                Failure::Usage(format!("{} isn't named after a monster\nhelp: add `--monster KEY`", file.display()))
            }),
            (None, None) => Ok(None),
        }
    }

    /// That monster, or else all. Never none.
    pub fn monsters(&self, stage: &Stage) -> Result<Vec<usize>, Failure> {
        match self.monster(stage)? {
            Some(monster) => Ok(vec![monster]),
            None if stage.model.monsters.is_empty() => Err(Failure::Usage(NO_MONSTERS.into())),
            None => Ok((0..stage.model.monsters.len()).collect()),
        }
    }

    pub fn ticks(&self, role: &Role, scenario: &Scenario) -> u32 {
        self.ticks.unwrap_or_else(|| scenario.ticks(role))
    }
}
