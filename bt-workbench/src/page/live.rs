//! The page of `bt watch`. It follows each save, and plays only what a browser asks for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;
use std::{iter, mem};

use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;
use indicatif::ProgressBar;

use super::figures::Figures;
use super::game::{Game, Monster};
use super::html::{self, json};
use super::options::Options;
use super::source::{Scenarios, Source};
use super::status::{self, Status, problems};
use crate::compare::Old;
use crate::failure::Failure;
use crate::kind::MonsterKind;
use crate::recording::is_recording;
use crate::workbench::Workbench;

pub struct Live {
    options: Options,
    state: Mutex<State>,
    changed: Condvar,
}

pub struct Reading {
    /// `None` if there are errors.
    workbench: Option<Workbench<'static>>,
    pub diagnostics: Diagnostics,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

#[derive(Default)]
struct State {
    /// The latest sheets that had no errors.
    shown: Option<Shown>,
    status: Status,
}

#[derive(Clone)]
struct Shown {
    save: Save,
    earlier: Option<Save>,
    against: Option<Arc<Old>>,
    /// The next save finishes it, which stops the fights that nobody will look at.
    work: ProgressBar,
}

#[derive(Clone)]
struct Save {
    workbench: Arc<Workbench<'static>>,
    scenarios: Arc<Scenarios>,
}

impl Live {
    pub fn new(options: Options) -> Result<Self, Failure> {
        options.check()?;
        Ok(Self { options, state: Mutex::default(), changed: Condvar::new() })
    }

    pub fn html() -> String {
        html::render(None::<&()>)
    }

    /// Reads sheets or a recording. Of a recording it takes the sheets that the server had last.
    pub fn read(&self, path: &Path) -> Reading {
        let (setup, mut diagnostics) = (&self.options.setup, Diagnostics::default());
        if !is_recording(path) {
            let mut project = Project::load(path, &mut diagnostics);
            let inputs = mem::take(&mut project.inputs);
            let workbench = (!diagnostics.has_errors()).then(|| Workbench::of_path(path, project));
            return Reading { workbench, diagnostics, inputs };
        }
        let latest = setup.open(path).and_then(|first| {
            let take = setup.recording(&first)?.and_then(|(_, takes)| takes.last().copied());
            Ok(first.recording.get().cloned().zip(take).map(|(file, take)| Workbench::of_recording(file, take)))
        });
        let workbench = latest.unwrap_or_else(|failure| {
            diagnostics = status::diagnostics(failure);
            None
        });
        Reading { workbench, diagnostics, inputs: Vec::new() }
    }

    /// With errors, it shows those above the last good fights. Only a save is compared with what came before: a
    /// recording that has grown is none.
    pub fn show(&self, Reading { workbench, mut diagnostics, .. }: Reading, is_save: bool) -> Result<(), Failure> {
        let Some(workbench) = workbench else {
            self.update(|it| (it.status.problems, it.status.stale) = (problems(&diagnostics), it.shown.is_some()));
            return Ok(());
        };
        let save = Save { scenarios: Scenarios::new(&workbench, &self.options).into(), workbench: workbench.into() };
        let shown = match self.shown() {
            Some(before) if is_save => {
                before.work.finish();
                Shown { save, earlier: Some(before.save), against: before.against, work: ProgressBar::hidden() }
            }
            Some(before) => Shown { save, ..before },
            None => {
                let against = self.options.against.as_ref().map(|old| Old::open(old, &save.workbench)).transpose()?;
                Shown { save, earlier: None, against: against.map(Arc::new), work: ProgressBar::hidden() }
            }
        };
        diagnostics.append(self.source(&shown).notices());
        self.update(|State { shown: latest, status }| {
            *latest = Some(shown);
            (status.save, status.problems, status.stale) = (status.save + 1, problems(&diagnostics), false);
        });
        Ok(())
    }

    /// Plays every monster's scenarios, to mark those that fail or differ. Gives the sheets that it played, unless
    /// another save has come first.
    pub fn mark_monsters(&self) -> Option<Arc<Workbench<'static>>> {
        let shown = self.shown()?;
        let (source, mut badges) = (self.source(&shown), Vec::new());
        for (index, monster) in source.workbench.model.monsters.iter().enumerate() {
            if shown.work.is_finished() {
                return None;
            }
            badges.extend(source.badge(&MonsterKind::new(source.workbench, index)).map(|it| (monster.key.clone(), it)));
        }
        self.update(|state| state.status.badges = badges);
        Some(shown.save.workbench)
    }

    pub fn report_build(&self, outcome: &str) {
        self.update(|state| state.status.build = outcome.into());
    }

    /// As JSON: the game with this monster, or else with the one that the page opens at.
    pub fn game(&self, key: Option<&str>) -> String {
        let shown = self.shown();
        json(&shown.as_ref().map(|shown| {
            let source = self.source(shown);
            Game::new(source, Vec::from_iter(kind(source, key).map(|kind| Monster::new(source, &kind))))
        }))
    }

    /// As JSON: that monster's balance.
    pub fn figures(&self, key: Option<&str>) -> String {
        json(&self.shown().and_then(|shown| {
            let source = self.source(&shown);
            Figures::new(source, &kind(source, key)?, u32::MAX, &shown.work)
        }))
    }

    /// As JSON: the status now, after each change, and again after each `interval` without one. It never ends.
    pub fn statuses(&self, interval: Duration) -> impl Iterator<Item = String> {
        let mut last = String::new();
        iter::repeat_with(move || {
            let waited = self.changed.wait_timeout_while(self.state(), interval, |it| json(&it.status) == last);
            last = json(&waited.expect("nothing panics under the lock").0.status);
            last.clone()
        })
    }

    fn source<'a>(&'a self, Shown { save, earlier, against, .. }: &'a Shown) -> Source<'a> {
        Source {
            workbench: &save.workbench,
            scenarios: &save.scenarios,
            options: &self.options,
            against: against.as_deref(),
            earlier: earlier.as_ref().map(|it| (&*it.workbench, &*it.scenarios)),
        }
    }

    fn shown(&self) -> Option<Shown> {
        self.state().shown.clone()
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.changed.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under the lock")
    }
}

fn kind<'a>(Source { workbench, scenarios, .. }: Source<'a>, key: Option<&str>) -> Option<MonsterKind<'a>> {
    let index = key.and_then(|key| workbench.find_monster(key)).or(scenarios.chosen).unwrap_or(0);
    (index < workbench.model.monsters.len()).then(|| MonsterKind::new(workbench, index))
}
