//! `sim`: one fight.

mod jsonl;
mod timeline;
mod why;

use std::io::Write;
use std::path::Path;

use bt_sheets::table::number;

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
    pub(super) setup: Setup,
    /// A timeline to read, or a JSON object for each event
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also print the root's answer on every tick
    #[arg(long)]
    status: bool,
    /// Explain one tick instead, such as 60 or 2s: why each pattern and branch did or didn't run
    #[arg(long, value_name = "TICK", conflicts_with_all = ["format", "status"])]
    why: Option<String>,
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
        let scenario = self.scenario(&kind)?;
        let why = self.why.as_deref().map(|text| tick(text, workbench)).transpose()?;
        let ticks = why.map_or(self.setup.ticks(&kind, &scenario), |tick| tick + 1);
        let stand_ins = scenario.stand_ins(&kind).map(|text| plain(&text));
        let mut fight = Fight::new(&kind, &scenario, self.setup.seed, ticks);
        if self.format == Format::Jsonl {
            stand_ins.inspect(|text| say(text));
            return Ok(jsonl::write(&mut fight, self.status, out)?);
        }
        if self.setup.scenario.is_none()
            && let Some(file) = Library::new(workbench).inherited(&kind).first()
        {
            say(&format!("note: nothing writes the blackboard; for that, add `--scenario {}`", as_argument(file)));
        }
        let (key, seed, rate) = (&kind.monster.key, self.setup.seed, workbench.model.tick_rate);
        writeln!(out, "{}", plain(&format!("{key}, {}, seed {seed}, {rate} ticks a second", scenario.name)))?;
        stand_ins.iter().try_for_each(|text| writeln!(out, "{text}"))?;
        writeln!(out)?;
        match why {
            Some(tick) => why::write(&mut fight, tick, out),
            None => Ok(timeline::write(&mut fight, self.status, out)?),
        }
    }

    /// The first tab of `--scenario`.
    fn scenario(&self, kind: &MonsterKind) -> Result<Scenario, Failure> {
        if self.setup.scenario.is_none() {
            return Ok(Scenario::none());
        }
        let (scenarios, faults) = self.setup.scenarios(kind, &Library::default());
        Ok(scenarios.into_iter().next().ok_or(faults)?)
    }

    /// Like [`run`](Self::run), but where no fight is named, it plays the first monster's first scenario.
    pub fn run_or_first(mut self, workbench: &Workbench, program: &str, out: &mut dyn Write) -> Result<(), Failure> {
        if self.setup.monster.is_some() || self.setup.scenario.is_some() {
            return self.run(workbench, out);
        }
        let monster = workbench.model.monsters.first().ok_or_else(|| Failure::Usage(NO_MONSTERS.into()))?;
        let scenario = Library::new(workbench).inherited(&MonsterKind::new(workbench, 0)).first().cloned();
        let fight =
            scenario.as_ref().map_or("--monster KEY".into(), |file| format!("--scenario {}", as_argument(file)));
        (self.setup.monster, self.setup.scenario) = (Some(monster.key.clone()), scenario);
        self.run(workbench, out)?;
        out.flush()?;
        let (view, sim) = (program.replace("COMMAND", "view"), program.replace("COMMAND", "sim"));
        say(&format!("\nTo see it in a browser:  {view}\nTo ask about one tick:   {sim} {fight} --why TICK"));
        Ok(())
    }
}

fn tick(text: &str, workbench: &Workbench) -> Result<u32, Failure> {
    let ticks = number::duration(text.trim(), workbench.model.tick_rate).ok();
    let tick = ticks.and_then(|ticks| u32::try_from(ticks).ok()).filter(|&tick| tick < u32::MAX);
    tick.ok_or_else(|| {
        Failure::Usage(format!("`{text}` is no tick\nhelp: write `--why 60`, or a time such as `--why 2s`"))
    })
}

/// A path as one would type it in the current folder.
pub fn as_argument(file: &Path) -> String {
    let [here, whole] = [Path::new("."), file].map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
    let path = whole.strip_prefix(here).unwrap_or(file).display().to_string();
    if path.contains([' ', '(', '&']) { format!("\"{path}\"") } else { path }
}
