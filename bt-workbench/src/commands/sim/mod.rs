//! `sim`: one fight.

mod jsonl;
mod timeline;
mod why;

use std::io::Write;

use bt_sheets::table::number;

use crate::failure::{Failure, say};
use crate::fight::{Difference, Fight};
use crate::kind::MonsterKind;
use crate::recording::{RecordingFile, monster_key, tick_range};
use crate::scenario::{Library, Scenario};
use crate::setup::Setup;
use crate::table::{as_argument, plain};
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
        if let Some((recording, takes)) = self.setup.recording(workbench)? {
            return self.replay(workbench, recording, takes, out);
        } else if self.setup.scenario.is_some() {
            let (tabs, faults) = self.setup.scenarios(&kind, &Library::default());
            return self.play(&kind, tabs.first().ok_or(faults)?, out);
        }
        if let Some(file) = Library::new(workbench).inherited(&kind).first().filter(|_| self.format == Format::Text) {
            say(&format!("note: nothing writes the blackboard; for that, add `--scenario {}`", as_argument(file)));
        }
        self.play(&kind, &Scenario::none(), out)
    }

    /// Like [`run`](Self::run), but where no fight is named, it plays the first monster's first scenario. `typed`
    /// gives a command as the user would type it.
    pub fn run_or_first(
        mut self,
        workbench: &Workbench,
        typed: impl Fn(&str) -> String,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if self.setup.monster(workbench)?.is_some() {
            return self.run(workbench, out);
        }
        let monster = workbench.model.monsters.first().ok_or_else(|| Failure::Usage(NO_MONSTERS.into()))?;
        let scenario = Library::new(workbench).inherited(&MonsterKind::new(workbench, 0)).first().cloned();
        let fight =
            scenario.as_ref().map_or("--monster KEY".into(), |file| format!("--scenario {}", as_argument(file)));
        (self.setup.monster, self.setup.scenario) = (Some(monster.key.clone()), scenario);
        self.run(workbench, out)?;
        out.flush()?;
        let (view, sim) = (typed("view"), typed("sim"));
        say(&format!("\nTo see it in a browser:  {view}\nTo ask about one tick:   {sim} {fight} --why TICK"));
        Ok(())
    }

    /// Plays the takes of the first chosen agent in turn or, for `--why`, the one that has that tick.
    fn replay(
        &self,
        workbench: &Workbench,
        recording: &RecordingFile,
        chosen: Vec<usize>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let agent = recording.takes[chosen[0]].agent;
        let (mut takes, others): (Vec<_>, Vec<_>) = chosen.iter().partition(|&&it| recording.takes[it].agent == agent);
        if let Some(tick) = self.tick(workbench)? {
            let absent =
                || format!("tick {tick} was not recorded\nhelp: the agent has\n{}", recording.list(takes.clone()));
            let found = takes.iter().rfind(|&&take| tick_range(&recording.takes[take]).contains(&tick));
            takes = vec![*found.ok_or_else(|| Failure::Usage(absent()))?];
        }
        for (index, take) in takes.into_iter().enumerate() {
            let own = workbench.is_recorded.then(|| Workbench::of_take(&recording.takes[take]));
            let workbench = own.as_ref().unwrap_or(workbench);
            let kind = MonsterKind::new(workbench, workbench.monster(monster_key(&recording.takes[take]))?);
            if index > 0 && self.format == Format::Text {
                writeln!(out)?;
            }
            self.play(&kind, &Scenario::of_take(&kind, recording, take)?, out)?;
        }
        out.flush()?;
        if recording.cut {
            say("note: the recording is cut off or damaged, and has been played up to there");
        }
        if !others.is_empty() {
            say(&format!("note: for another agent, add `--agent ID`\n{}", recording.list(others)));
        }
        Ok(())
    }

    fn play(&self, kind: &MonsterKind, scenario: &Scenario, out: &mut dyn Write) -> Result<(), Failure> {
        let (why, first) = (self.tick(kind.workbench)?, scenario.first_tick());
        if let Some(tick) = why.filter(|&tick| tick < first) {
            return Err(Failure::Usage(format!("there is no tick {tick}: this fight starts on tick {first}")));
        }
        if why.is_none() {
            self.setup.check_length(kind, scenario)?;
        }
        let ticks = why.map_or_else(|| self.setup.ticks(kind, scenario), |tick| tick + 1 - first);
        let mut fight = Fight::new(kind, scenario, self.setup.seed, ticks);
        let stand_ins = scenario.stand_ins(kind).map(|text| plain(&text));
        if self.format == Format::Jsonl {
            stand_ins.inspect(|text| say(text));
            return Ok(jsonl::write(&mut fight.without_reasons(), self.status, out)?);
        }
        let seed = if scenario.is_recording() { String::new() } else { format!(", seed {}", self.setup.seed) };
        let (key, rate) = (&kind.monster.key, kind.model.tick_rate);
        writeln!(out, "{}", plain(&format!("{key}, {}{seed}, {rate} ticks a second", scenario.name)))?;
        stand_ins.iter().try_for_each(|text| writeln!(out, "{text}"))?;
        writeln!(out)?;
        match why {
            Some(tick) => why::write(&mut fight, tick, out)?,
            None => timeline::write(&mut fight, self.status, out)?,
        }
        match &fight.difference {
            Some(Difference { tick, was, now }) => {
                writeln!(out, "\nWith these sheets the fight goes differently from tick {tick}.")?;
                writeln!(out, "  recorded: {}\n  now:      {}", plain(was), plain(now))?;
            }
            None if scenario.is_recording() => writeln!(out, "\nThe events are those that were recorded.")?,
            None => {}
        }
        Ok(())
    }

    /// That of `--why`.
    fn tick(&self, workbench: &Workbench) -> Result<Option<u32>, Failure> {
        let Some(text) = &self.why else { return Ok(None) };
        let ticks = number::duration(text.trim(), workbench.model.tick_rate).ok();
        let tick = ticks.and_then(|ticks| u32::try_from(ticks).ok()).filter(|&tick| tick < u32::MAX);
        let wrong = || format!("`{text}` is no tick\nhelp: write `--why 60`, or a time such as `--why 2s`");
        tick.map(Some).ok_or_else(|| Failure::Usage(wrong()))
    }
}
