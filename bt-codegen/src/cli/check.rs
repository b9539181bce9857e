//! `bt check`, with which every command that reads sheets begins.

use std::path::PathBuf;

use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;
use bt_workbench::{Workbench, scenario};

use super::{Failure, say};

#[derive(clap::Args)]
pub struct Sheets {
    /// A sheets folder, or one file
    pub path: PathBuf,
}

impl Sheets {
    pub fn check(&self) -> Result<(), Failure> {
        let project = self.load()?;
        if project.model.is_some() {
            let faults = scenario::check(&Workbench::new(project));
            if faults.has_errors() {
                say(faults);
                return Err(Failure::Reported);
            }
        }
        say(format_args!("{}: no errors", self.path.display()));
        Ok(())
    }

    /// The project, if it has no errors. Errors and warnings are shown.
    pub fn load(&self) -> Result<Project, Failure> {
        self.must_exist()?;
        let (project, sound) = self.load_anyway();
        sound.then_some(project).ok_or(Failure::Reported)
    }

    /// What could be read of the project, and whether it is free of errors.
    pub fn load_anyway(&self) -> (Project, bool) {
        let mut diagnostics = Diagnostics::default();
        let project = Project::load(&self.path, &mut diagnostics);
        if diagnostics.iter().next().is_some() {
            say(&diagnostics);
        }
        (project, !diagnostics.has_errors())
    }

    pub fn must_exist(&self) -> Result<(), Failure> {
        let missing = || Failure::Usage(format!("there is no file or folder {}", self.path.display()));
        self.path.exists().then_some(()).ok_or_else(missing)
    }
}
