//! The arguments that choose a fight.

use std::path::{Path, PathBuf};

use bt_sheets::diagnostic::{Diagnostics, Location};

use crate::failure::{Failure, only};
use crate::fight::Fight;
use crate::kind::MonsterKind;
use crate::recording::{RecordingFile, is_recording, monster_key};
use crate::scenario::{self, Columns, Library, Scenario};
use crate::workbench::{NO_MONSTERS, Workbench};

#[derive(clap::Args, Clone, Default)]
pub struct Setup {
    /// The monster's key [default: the one that the scenario is named after]
    #[arg(long, value_name = "KEY", allow_negative_numbers = true)]
    pub monster: Option<String>,
    /// A sheet with a `tick` column and a column for each variable that it writes, or a server's recording
    #[arg(long, visible_alias = "recording", value_name = "FILE")]
    pub scenario: Option<PathBuf>,
    /// Stop after this many ticks [default: ten seconds after the scenario's last row; longer if rows repeat or react]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Decides every random draw
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub takes: Takes,
}

#[derive(clap::Args, Clone, Default)]
pub struct Takes {
    /// Of a recording, only the agent with this id
    #[arg(long, value_name = "ID")]
    pub agent: Option<u64>,
    /// Of a recording, only this take, counted from 1. A take is one agent under one version of the sheets
    #[arg(long, value_name = "N")]
    pub take: Option<usize>,
}

impl Setup {
    /// Reads sheets, or a recording with the sheets of its first chosen take.
    pub fn open(&self, path: &Path) -> Result<Workbench<'static>, Failure> {
        if !path.is_file() || !is_recording(path) {
            return Workbench::open(path);
        } else if self.scenario.as_deref().is_some_and(is_recording) {
            return Err(Failure::Usage("there are two recordings\nhelp: name the sheets as PATH".into()));
        }
        let recording = read(path)?;
        let first = self.chosen(&recording)?[0];
        Ok(Workbench::of_recording(recording.into(), first))
    }

    /// The recording to play, if there is one, and the indexes of its chosen takes: one or more.
    pub fn recording<'a>(&self, workbench: &'a Workbench) -> Result<Option<(&'a RecordingFile, Vec<usize>)>, Failure> {
        let recording = match (&self.scenario, workbench.recording.get()) {
            (Some(file), _) if !is_recording(file) => None,
            (Some(file), None) => Some(read(file)?).map(|it| workbench.recording.get_or_init(|| it.into())),
            (_, recording) => recording,
        };
        match recording {
            Some(recording) => Ok(Some((recording, self.chosen(recording)?))),
            None if self.takes.agent.is_none() && self.takes.take.is_none() => Ok(None),
            None => Err(Failure::Usage("`--agent` and `--take` choose among the takes of a recording".into())),
        }
    }

    fn chosen(&self, recording: &RecordingFile) -> Result<Vec<usize>, Failure> {
        let all = 0..recording.takes.len();
        let chosen = Vec::from_iter(all.clone().filter(|&index| {
            let take = &recording.takes[index];
            self.takes.take.is_none_or(|number| number == index + 1)
                && self.takes.agent.is_none_or(|agent| agent == take.agent)
                && self.monster.as_ref().is_none_or(|key| key == monster_key(take))
        }));
        let none = || Failure::Usage(format!("the recording has no such take\nhelp: it has\n{}", recording.list(all)));
        Some(chosen).filter(|it| !it.is_empty()).ok_or_else(none)
    }

    /// The monster, if the arguments name one.
    pub fn monster(&self, workbench: &Workbench) -> Result<Option<usize>, Failure> {
        if let Some(file) = self.scenario.as_ref().filter(|file| !file.exists()) {
            return Err(Failure::Usage(format!("there is no file {}", file.display())));
        } else if let Some((recording, takes)) = self.recording(workbench)? {
            return workbench.monster(monster_key(&recording.takes[takes[0]])).map(Some);
        }
        match (&self.monster, &self.scenario) {
            (Some(key), _) => workbench.monster(key).map(Some),
            (None, Some(file)) => scenario::owner(file, workbench).map(Some).ok_or_else(|| {
                Failure::Usage(format!("{} isn't named after a monster\nhelp: add `--monster KEY`", file.display()))
            }),
            (None, None) => Ok(None),
        }
    }

    /// That monster, or else all. Never none.
    pub fn monsters(&self, workbench: &Workbench) -> Result<Vec<usize>, Failure> {
        match self.monster(workbench)? {
            Some(monster) => Ok(vec![monster]),
            None if workbench.model.monsters.is_empty() => Err(Failure::Usage(NO_MONSTERS.into())),
            None => Ok((0..workbench.model.monsters.len()).collect()),
        }
    }

    /// What a monster plays: its takes of a recording, or `--scenario` if that is for it, or else the library's.
    pub fn scenarios(&self, kind: &MonsterKind, library: &Library) -> (Vec<Scenario>, Diagnostics) {
        let workbench = kind.workbench;
        let given = match (self.recording(workbench), &self.scenario) {
            (Ok(Some((recording, takes))), _) => {
                let own = takes.into_iter().filter(|&it| workbench.is_for(kind.index, &recording.takes[it]));
                own.map(|take| Scenario::of_take(kind, recording, take)).collect()
            }
            (_, Some(file)) if self.monster(workbench).is_ok_and(|it| it == Some(kind.index)) => {
                let is_borrowed =
                    scenario::owner(file, workbench).is_some_and(|owner| kind.bases().any(|it| it == owner));
                Scenario::load(kind, file, if is_borrowed { Columns::Inputs } else { Columns::All })
            }
            _ => Ok(Vec::new()),
        };
        match given {
            Ok(scenarios) if scenarios.is_empty() => library.scenarios(kind),
            Ok(scenarios) => (scenarios, Diagnostics::default()),
            Err(faults) => (Vec::new(), faults),
        }
    }

    /// `--ticks` is taken at its word.
    pub fn check_length(&self, kind: &MonsterKind, scenario: &Scenario) -> Result<(), Diagnostics> {
        if self.ticks.is_some() { Ok(()) } else { Fight::check_length(kind, scenario, self.seed) }
    }

    pub fn ticks(&self, kind: &MonsterKind, scenario: &Scenario) -> u32 {
        self.ticks.unwrap_or_else(|| scenario.ticks(kind))
    }
}

fn read(path: &Path) -> Result<RecordingFile, Diagnostics> {
    RecordingFile::read(path).map_err(|problem| only(problem.at(Location::file(&path.to_string_lossy()))))
}
