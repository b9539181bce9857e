//! `sim`: one fight.

mod jsonl;
mod timeline;

use std::io::Write;

use super::setup::Setup;
use crate::sim::failure::{Failure, say};
use crate::sim::fight::Fight;
use crate::sim::role::Role;
use crate::sim::scenario::{Library, Scenario};
use crate::sim::stage::{NO_MONSTERS, Stage};
use crate::sim::table::plain;

#[derive(clap::Args, Default)]
pub struct Sim {
    #[command(flatten)]
    setup: Setup,
    /// A timeline to read, or a JSON object for each event
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also print the root's answer on every tick
    #[arg(long)]
    status: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Jsonl,
}

impl Sim {
    pub fn run(&self, stage: &Stage, out: &mut dyn Write) -> Result<(), Failure> {
        let unnamed = || Failure::Usage(format!("`sim` needs `--monster KEY`\nhelp: {}", stage.suggest_monster("")));
        let role = Role::new(stage, self.setup.monster(stage)?.ok_or_else(unnamed)?);
        let scenario = match &self.setup.scenario {
            Some(file) => Scenario::load(&role, file)?.swap_remove(0),
            None => Scenario::default(),
        };
        let mut fight = Fight::new(&role, &scenario, self.setup.seed, self.setup.ticks(&role, &scenario));
        if self.format == Format::Jsonl {
            return Ok(jsonl::write(&mut fight, self.status, out)?);
        }
        let script = if self.setup.scenario.is_some() { &scenario.name } else { "no scenario" };
        let (key, seed, rate) = (&role.monster.key, self.setup.seed, stage.model.tick_rate);
        writeln!(out, "{}\n", plain(&format!("{key}, {script}, seed {seed}, {rate} ticks a second")))?;
        Ok(timeline::write(&mut fight, self.status, out)?)
    }
}

/// What the binary does with no arguments.
pub fn first_fight(stage: &Stage, out: &mut dyn Write) -> Result<(), Failure> {
    let Some(monster) = stage.model.monsters.first() else {
        say(&format!("The sheets are built. There is no fight to play, since {NO_MONSTERS}."));
        return Ok(());
    };
    let scenario = Library::new(stage).files[0].first().cloned();
    let setup = Setup { monster: Some(monster.key.clone()), scenario, ..Setup::default() };
    Sim { setup, ..Sim::default() }.run(stage, out)
}
