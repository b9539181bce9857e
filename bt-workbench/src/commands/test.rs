//! `test`: every scenario against its `expect` column.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::{mem, ptr};

use bt_sheets::diagnostic::{Diagnostic, Diagnostics};

use crate::failure::{Failure, say};
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::scenario::{Columns, Library, Scenario};
use crate::setup::Setup;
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
        if let Some(problem) = workbench.staleness() {
            return Err(Failure::Stale(problem));
        }
        let library = self.library(workbench)?;
        let mut faults = library.strays.clone();
        let (mut passed, mut failed) = (0, faults.iter().count());
        for monster in library.owners() {
            let kind = MonsterKind::new(workbench, monster);
            for file in &library.files[monster] {
                let scenarios = Scenario::load(&kind, file, Columns::All).unwrap_or_else(|errors| {
                    faults.append(errors);
                    failed += 1;
                    Vec::new()
                });
                for scenario in scenarios {
                    let findings = self.play(&kind, &scenario);
                    let (verdict, tally) =
                        if findings.has_errors() { ("FAILED", &mut failed) } else { ("ok", &mut passed) };
                    *tally += 1;
                    faults.append(findings);
                    let expectations =
                        counted(scenario.rows.iter().map(|row| row.expectations.len()).sum(), "expectation");
                    writeln!(out, "{verdict:6}  {} ({expectations})", plain(&scenario.name))?;
                    if let Some(stand_ins) = scenario.stand_ins(&kind) {
                        writeln!(out, "        {}", plain(&stand_ins))?;
                    }
                }
            }
        }
        let folder = workbench.folder.join("");
        if passed + failed == 0 {
            writeln!(out, "There are no scenarios. Save one as scenarios/KEY.csv in {}.", folder.display())?;
        } else if workbench.compiled.is_some() {
            writeln!(out, "\n{passed} passed, {failed} failed\nThe sheets are those of {}", folder.display())?;
        } else {
            writeln!(out, "\n{passed} passed, {failed} failed")?;
        }
        if failed > 0 {
            return Err(faults.into());
        } else if faults.iter().next().is_some() {
            out.flush()?;
            say(&faults.to_string());
        }
        Ok(())
    }

    /// The scenarios to run.
    fn library(&self, workbench: &Workbench) -> Result<Library, Failure> {
        let setup = Setup { monster: self.monster.clone(), scenario: self.scenario.clone(), ..Setup::default() };
        let only = setup.monster(workbench)?;
        if self.scenario.is_none() && !workbench.folder.join(".").is_dir() {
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

    /// An error for the first miss of each expectation, and a warning for each row whose expectations never came up.
    fn play(&self, kind: &MonsterKind, scenario: &Scenario) -> Diagnostics {
        if let Err(fault) = Fight::check_length(kind, scenario, self.seed) {
            return fault;
        }
        let mut fight = Fight::new(kind, scenario, self.seed, scenario.tested_ticks(kind));
        let (mut findings, mut checked, mut missed) = (Diagnostics::default(), HashSet::new(), HashSet::new());
        while fight.advance() {
            for (expectation, tick) in fight.expectations() {
                checked.insert(ptr::from_ref(expectation));
                if !missed.contains(&ptr::from_ref(expectation))
                    && let Some(miss) = fight.check(expectation, tick)
                {
                    missed.insert(ptr::from_ref(expectation));
                    findings.push(miss.into());
                }
            }
        }
        let idle =
            scenario.rows.iter().filter(|row| row.expectations.iter().any(|it| !checked.contains(&ptr::from_ref(it))));
        findings.extend(idle.map(|row| {
            Diagnostic::warning(row.at.clone(), "this row never applied, so its `expect` was not checked")
                .help("`sim` shows what happened instead")
        }));
        findings
    }
}
