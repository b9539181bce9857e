//! The command line. Each command has a file.

mod balance;
mod setup;
mod sim;
mod test;
mod tune;
mod view;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::game::AnyGame;
use super::workbench::Workbench;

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

pub fn main(game: &dyn AnyGame) -> ExitCode {
    let (arguments, workbench) = (Arguments::parse(), Workbench::new(game));
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match arguments.command {
        None => sim::first_fight(&workbench, out),
        Some(Command::Sim(command)) => command.run(&workbench, out),
        Some(Command::Test(command)) => command.run(&workbench, out),
        Some(Command::View(command)) => command.run(&workbench),
        Some(Command::Balance(command)) => command.run(&workbench, out),
        Some(Command::Tune(command)) => command.run(&workbench, out),
    };
    let flushed = out.flush().map_err(Into::into);
    outcome.and(flushed).map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

/// `test`, for Rust's test harness.
pub fn assert_scenarios(game: &dyn AnyGame) {
    let mut summary = Vec::new();
    if let Err(failure) = test::Test::default().run(&Workbench::new(game), &mut summary) {
        panic!("\n{}\n{}", String::from_utf8_lossy(&summary), failure.message());
    }
}

/// A bar on standard error, if that is a terminal.
fn progress(steps: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("the template is valid");
    ProgressBar::new(steps).with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
