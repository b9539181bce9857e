//! `sim`: one fight.

mod jsonl;
mod timeline;
mod why;

use std::io::Write;
use std::path::Path;

use super::setup::Setup;
use crate::failure::{Failure, say};
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::table::plain;
use crate::workbench::{NO_MONSTERS, Workbench};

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
    /// Explain one tick instead: why each pattern and branch did or didn't run
    #[arg(long, value_name = "TICK", conflicts_with_all = ["format", "status"])]
    #[arg(value_parser = clap::value_parser!(u32).range(..i64::from(u32::MAX)))]
    why: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Jsonl,
}

impl Sim {
    pub fn run(&self, workbench: &Workbench, out: &mut dyn Write) -> Result<(), Failure> {
        let unnamed =
            || Failure::Usage(format!("`sim` needs `--monster KEY`\nhelp: {}", workbench.suggest_monster("")));
        let kind = MonsterKind::new(workbench, self.setup.monster(workbench)?.ok_or_else(unnamed)?);
        let scenario = Scenario::first(&kind, self.setup.scenario.as_deref())?;
        let ticks = self.why.map_or(self.setup.ticks(&kind, &scenario), |tick| tick + 1);
        let mut fight = Fight::new(&kind, &scenario, self.setup.seed, ticks);
        if self.format == Format::Jsonl {
            return Ok(jsonl::write(&mut fight, self.status, out)?);
        }
        if self.setup.scenario.is_none()
            && let Some(file) = Library::new(workbench).files[kind.index].first()
        {
            say(&format!("note: nothing writes the blackboard; for that, add `--scenario {}`", as_argument(file)));
        }
        let (key, seed, rate) = (&kind.monster.key, self.setup.seed, workbench.model.tick_rate);
        writeln!(out, "{}\n", plain(&format!("{key}, {}, seed {seed}, {rate} ticks a second", scenario.name)))?;
        match self.why {
            Some(tick) => why::write(&mut fight, tick, out),
            None => Ok(timeline::write(&mut fight, self.status, out)?),
        }
    }
}

/// What the binary does with no arguments.
pub fn first_fight(workbench: &Workbench, out: &mut dyn Write) -> Result<(), Failure> {
    let Some(monster) = workbench.model.monsters.first() else {
        say(&format!("The sheets are built. There is no fight to play, since {NO_MONSTERS}."));
        return Ok(());
    };
    let scenario = Library::new(workbench).files[0].first().cloned();
    let fight = scenario.as_ref().map_or("--monster KEY".into(), |file| format!("--scenario {}", as_argument(file)));
    let setup = Setup { monster: Some(monster.key.clone()), scenario, ..Setup::default() };
    Sim { setup, ..Sim::default() }.run(workbench, out)?;
    out.flush()?;
    say(&format!(
        "\nTo see it in a browser:  cargo run -- view\nTo ask about one tick:   cargo run -- sim {fight} --why TICK"
    ));
    Ok(())
}

/// A path as one would type it in the current folder.
fn as_argument(file: &Path) -> String {
    let [here, whole] = [Path::new("."), file].map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
    let path = whole.strip_prefix(here).unwrap_or(file).display().to_string();
    if path.contains([' ', '(', '&']) { format!("\"{path}\"") } else { path }
}
