//! The command line. Each command has a file.

mod balance;
mod export;
mod sim;
mod test;
mod tune;
pub mod view;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use self::test::Test;
use crate::failure::{Failure, say};
use crate::game::AnyGame;
pub use crate::setup::Setup;
use crate::table::as_argument;
use crate::workbench::{NO_MONSTERS, Workbench};

const SHEETS: &str = "sheets";

/// Plays, tests and draws the monsters of the sheets. With no command, it plays the first monster's scenario.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play one fight and print its timeline
    Sim(sim::Sim),
    /// Check every scenario against its `expect` column
    Test(test::Test),
    /// Write one HTML page with each monster's tree, frame charts, replays and balance
    View(view::View),
    /// Play many fights, and count what runs and what is cancelled
    Balance(balance::Balance),
    /// Time a world of these monsters by threads and agents (needs --release)
    Tune(tune::Tune),
}

/// The commands that `bt` plays with the interpreter.
#[derive(clap::Subcommand)]
pub enum Direct {
    /// Play one fight and print its timeline
    Sim(OnSheets<sim::Sim>),
    /// Check every scenario against its `expect` column
    Test(OnSheets<test::Test>),
    /// Write one HTML page with each monster's tree, frame charts, replays and balance
    View(OnSheets<view::View>),
    /// Play many fights, and count what runs and what is cancelled
    Balance(OnSheets<balance::Balance>),
    /// Turn a server's recording into a scenario that passes
    Scenario(export::Export),
}

#[derive(clap::Args)]
pub struct OnSheets<T: clap::Args> {
    /// A sheets folder, one file, or a server's recording
    #[arg(default_value = SHEETS)]
    path: PathBuf,
    #[command(flatten)]
    command: T,
}

impl Direct {
    pub fn run(self) -> ExitCode {
        with_output(|out| match self {
            Self::Sim(OnSheets { path, command }) => {
                let workbench = command.setup.open(&path)?;
                let path = if path == Path::new(SHEETS) { String::new() } else { format!(" {}", as_argument(&path)) };
                command.run_or_first(&workbench, |name| format!("bt {name}{path}"), out)
            }
            Self::Test(OnSheets { path, command }) => command.run(&Workbench::open(&path)?, out),
            Self::View(OnSheets { path, command }) => command.run(&command.options.setup.open(&path)?),
            Self::Balance(OnSheets { path, command }) => command.run(&command.setup.open(&path)?, out),
            Self::Scenario(command) => command.run(),
        })
    }
}

/// The whole of a game's binary.
pub fn main(game: &dyn AnyGame) -> ExitCode {
    let (Arguments { command }, workbench) = (Arguments::parse(), &Workbench::of_compiled(game));
    if let Some(problem) = workbench.staleness().filter(|_| !matches!(command, Some(Command::Test(_)))) {
        say(&format!("warning: {problem}\n"));
    }
    with_output(|out| match command {
        None if workbench.model.monsters.is_empty() => {
            say(&format!("The sheets are built. There is no fight to play, since {NO_MONSTERS}."));
            Ok(())
        }
        None => sim::Sim::default().run_or_first(workbench, |name| format!("cargo run -- {name}"), out),
        Some(Command::Sim(command)) => command.run(workbench, out),
        Some(Command::Test(command)) => command.run(workbench, out),
        Some(Command::View(command)) => command.run(workbench),
        Some(Command::Balance(command)) => command.run(workbench, out),
        Some(Command::Tune(command)) => command.run(workbench, out),
    })
}

fn with_output(command: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> ExitCode {
    let out = &mut BufWriter::new(io::stdout());
    let outcome = command(out);
    outcome.and(out.flush().map_err(Into::into)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// `test`, for Rust's test harness.
pub fn assert_scenarios(game: &dyn AnyGame) {
    let mut summary = Vec::new();
    if let Err(failure) = test::Test::default().run(&Workbench::of_compiled(game), &mut summary) {
        panic!("\n{}\n{}", String::from_utf8_lossy(&summary), failure.message());
    }
}

/// A bar on standard error, if that is a terminal.
fn progress(steps: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
    ProgressBar::new(steps).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
