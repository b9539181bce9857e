//! The `bt` command: its subcommands and its exit status.

mod check;
mod dump;
mod fresh;
mod generate;
mod import;
mod new;
mod patch;
mod watch;

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::output;

/// Turns monster sheets into behavior trees, typed tables and a Unity package.
#[derive(Parser)]
#[command(
    name = "bt",
    version,
    after_help = "Exit status: 0 fine, 1 the sheets have errors or a scenario fails, 2 wrong usage."
)]
enum Command {
    /// Report every error and warning in the sheets and their scenarios
    Check(check::Sheets),
    #[command(flatten)]
    Play(bt_workbench::commands::Direct),
    /// Print the tables as JSON
    Dump(dump::Dump),
    /// Write the Rust code and the Unity package
    Gen(generate::Generate),
    /// Write the file by which a running server takes these sheets
    Patch(patch::Patch),
    /// Make a game with starter sheets
    New(new::New),
    /// Turn a BehaviorTree.CPP file into sheets
    Import(import::Import),
    /// Show the fights on a page that follows every save
    Watch(watch::Watch),
}

/// Why a command gave up.
#[derive(Debug)]
enum Failure {
    /// The input has errors, which have been shown.
    Reported,
    Output(output::Error),
    Usage(String),
}

impl From<output::Error> for Failure {
    fn from(error: output::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// Shows what has not been shown yet, and gives the exit status.
    fn report(self) -> ExitCode {
        match self {
            Self::Reported => ExitCode::FAILURE,
            Self::Output(error) => {
                say(format_args!("error: {error}"));
                ExitCode::FAILURE
            }
            Self::Usage(message) => {
                say(format_args!("error: {message}"));
                ExitCode::from(2)
            }
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    if let Some(status) = watch::on_double_click() {
        return status;
    }
    let outcome = match Command::parse() {
        Command::Check(sheets) => sheets.check(),
        Command::Play(command) => return command.run(),
        Command::Dump(dump) => dump.run(),
        Command::Gen(generate) => generate.run(),
        Command::Patch(patch) => patch.run(),
        Command::New(new) => new.run(),
        Command::Import(import) => import.run(),
        Command::Watch(watch) => watch.run(),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// `eprintln!`, without its panic on a closed pipe.
fn say(message: impl Display) {
    _ = std::io::stderr().write_all(format!("{message}\n").as_bytes());
}
