//! The arguments that choose a fight.

use std::path::PathBuf;

use bt_sheets::diagnostic::Diagnostics;

use crate::failure::Failure;
use crate::kind::MonsterKind;
use crate::scenario::{self, Columns, Library, Scenario};
use crate::workbench::{NO_MONSTERS, Workbench};

#[derive(clap::Args, Clone, Default)]
pub struct Setup {
    /// The monster's key [default: the one that the scenario is named after]
    #[arg(long, value_name = "KEY", allow_negative_numbers = true)]
    pub monster: Option<String>,
    /// A sheet with a `tick` column, and a column for each variable that it writes
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Stop after this many ticks [default: ten seconds after the scenario's last row; longer if rows repeat or react]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Decides every random draw
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

impl Setup {
    /// The monster, if the arguments name one.
    pub fn monster(&self, workbench: &Workbench) -> Result<Option<usize>, Failure> {
        match (&self.monster, &self.scenario) {
            (_, Some(file)) if !file.exists() => Err(Failure::Usage(format!("there is no file {}", file.display()))),
            (Some(key), _) => workbench.monster(key).map(Some),
            (None, Some(file)) => scenario::owner(file, workbench).map(Some).ok_or_else(|| {
                Failure::Usage(format!("{} isn't named after a monster\nhelp: add `--monster KEY`", file.display()))
            }),
            (None, None) => Ok(None),
        }
    }

    /// That monster, or else all. Never none.
    pub fn monsters(&self, workbench: &Workbench) -> Result<Vec<usize>, Failure> {
        match self.monster(workbench)? {
            Some(monster) => Ok(vec![monster]),
            None if workbench.model.monsters.is_empty() => Err(Failure::Usage(NO_MONSTERS.into())),
            None => Ok((0..workbench.model.monsters.len()).collect()),
        }
    }

    /// What a monster plays: `--scenario` if that is for it, or else its own scenarios, or else its base's.
    pub fn scenarios(&self, kind: &MonsterKind, library: &Library) -> (Vec<Scenario>, Diagnostics) {
        match &self.scenario {
            Some(file) if self.monster(kind.workbench).is_ok_and(|it| it == Some(kind.index)) => {
                let is_borrowed =
                    scenario::owner(file, kind.workbench).is_some_and(|owner| kind.bases().any(|it| it == owner));
                match Scenario::load(kind, file, if is_borrowed { Columns::Inputs } else { Columns::All }) {
                    Ok(scenarios) => (scenarios, Diagnostics::default()),
                    Err(faults) => (Vec::new(), faults),
                }
            }
            _ => library.scenarios(kind),
        }
    }

    pub fn ticks(&self, kind: &MonsterKind, scenario: &Scenario) -> u32 {
        self.ticks.unwrap_or_else(|| scenario.ticks(kind))
    }
}
