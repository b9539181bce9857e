//! The command line. Each command has a file.

mod setup;
mod sim;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use super::cast::Cast;
use super::stage::Stage;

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
}

pub fn main(cast: &dyn Cast) -> ExitCode {
    let (arguments, stage) = (Arguments::parse(), Stage::new(cast));
    let out = &mut BufWriter::new(io::stdout());
    let outcome = match arguments.command {
        None => sim::first_fight(&stage, out),
        Some(Command::Sim(command)) => command.run(&stage, out),
    };
    let flushed = out.flush().map_err(Into::into);
    outcome.and(flushed).map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}
