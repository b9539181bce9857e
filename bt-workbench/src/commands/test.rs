//! `test`: every scenario against its `expect` column.

use std::io::Write;
use std::mem;
use std::path::PathBuf;

use bt_sheets::diagnostic::Diagnostics;

use super::setup::Setup;
use crate::failure::Failure;
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::table::{counted, plain};
use crate::workbench::Workbench;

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
    pub fn run(&self, workbench: &Workbench, out: &mut dyn Write) -> Result<(), Failure> {
        let library = self.library(workbench)?;
        let mut faults = library.strays.clone();
        let (mut passed, mut failed) = (0, faults.iter().count());
        for monster in library.owners() {
            let kind = MonsterKind::new(workbench, monster);
            for file in &library.files[monster] {
                let scenarios = Scenario::load(&kind, file).unwrap_or_else(|errors| {
                    faults.extend(errors.iter().cloned());
                    failed += 1;
                    Vec::new()
                });
                for scenario in scenarios {
                    let (verdict, tally) = if self.passes(&kind, &scenario, &mut faults) {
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
            writeln!(out, "There are no scenarios. Save one as scenarios/KEY.csv in {}.", workbench.folder.display())?;
        } else {
            writeln!(out, "\n{passed} passed, {failed} failed")?;
        }
        if failed == 0 { Ok(()) } else { Err(faults.into()) }
    }

    /// The scenarios to run.
    fn library(&self, workbench: &Workbench) -> Result<Library, Failure> {
        let setup = Setup { monster: self.monster.clone(), scenario: self.scenario.clone(), ..Setup::default() };
        let only = setup.monster(workbench)?;
        if self.scenario.is_none() && !workbench.folder.is_dir() {
            return Err(Failure::Usage(format!("the sheets are no longer in {}", workbench.folder.display())));
        }
        let mut library = Library::new(workbench);
        if let Some(only) = only {
            let files = setup.scenario.map_or(mem::take(&mut library.files[only]), |file| vec![file]);
            library = Library { files: vec![Vec::new(); only + 1], strays: Diagnostics::default() };
            library.files[only] = files;
        }
        Ok(library)
    }

    fn passes(&self, kind: &MonsterKind, scenario: &Scenario, faults: &mut Diagnostics) -> bool {
        let (mut fight, mut passes) = (Fight::new(kind, scenario, self.seed, scenario.length()), true);
        while fight.advance() {
            for miss in fight.misses() {
                faults.extend([miss.into()]);
                passes = false;
            }
        }
        passes
    }
}
