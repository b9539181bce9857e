//! `test`: every scenario against its `expect` column.

use std::io::Write;
use std::mem;
use std::path::PathBuf;

use bt_codegen::Diagnostics;

use super::setup::Setup;
use crate::sim::failure::Failure;
use crate::sim::fight::Fight;
use crate::sim::role::Role;
use crate::sim::scenario::{Library, Scenario};
use crate::sim::stage::Stage;
use crate::sim::table::{counted, plain};

#[derive(clap::Args, Default)]
pub struct Test {
    /// Only this monster's scenarios
    #[arg(long, value_name = "KEY", allow_negative_numbers = true)]
    monster: Option<String>,
    /// Only this scenario
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Decides every random draw
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Test {
    pub fn run(&self, stage: &Stage, out: &mut dyn Write) -> Result<(), Failure> {
        let library = self.library(stage)?;
        let mut faults = library.strays.clone();
        let (mut passed, mut failed) = (0, faults.iter().count());
        for monster in library.owners() {
            let role = Role::new(stage, monster);
            for file in &library.files[monster] {
                let scenarios = Scenario::load(&role, file).unwrap_or_else(|errors| {
                    faults.extend(errors.iter().cloned());
                    failed += 1;
                    Vec::new()
                });
                for scenario in scenarios {
                    let (verdict, tally) = if self.passes(&role, &scenario, &mut faults) {
                        ("ok    ", &mut passed)
                    } else {
                        ("FAILED", &mut failed)
                    };
                    *tally += 1;
                    let expectations = scenario.rows.iter().map(|row| row.expectations.len()).sum();
                    writeln!(out, "{verdict}  {} ({})", plain(&scenario.name), counted(expectations, "expectation"))?;
                }
            }
        }
        if passed + failed == 0 {
            writeln!(out, "There are no scenarios. Save one as scenarios/KEY.csv in {}.", stage.folder.display())?;
        } else {
            writeln!(out, "\n{passed} passed, {failed} failed")?;
        }
        if failed == 0 { Ok(()) } else { Err(faults.into()) }
    }

    /// The scenarios to run.
    fn library(&self, stage: &Stage) -> Result<Library, Failure> {
        let setup = Setup { monster: self.monster.clone(), scenario: self.scenario.clone(), ..Setup::default() };
        let only = setup.monster(stage)?;
        if self.scenario.is_none() && !stage.folder.is_dir() {
            return Err(Failure::Usage(format!("the sheets are no longer in {}", stage.folder.display())));
        }
        let mut library = Library::new(stage);
        if let Some(only) = only {
            let files = setup.scenario.map_or(mem::take(&mut library.files[only]), |file| vec![file]);
            library = Library { files: vec![Vec::new(); only + 1], strays: Diagnostics::default() };
            library.files[only] = files;
        }
        Ok(library)
    }

    fn passes(&self, role: &Role, scenario: &Scenario, faults: &mut Diagnostics) -> bool {
        let (mut fight, mut passes) = (Fight::new(role, scenario, self.seed, scenario.length()), true);
        while fight.advance() {
            for miss in fight.misses() {
                faults.extend([miss.into()]);
                passes = false;
            }
        }
        passes
    }
}
