//! What a page is made from: one state of the sheets, and the state that it is compared with.

use std::iter;
use std::sync::{Arc, OnceLock};

use bt_sheets::diagnostic::{Diagnostic, Diagnostics, Location};

use super::options::{LONGEST_REPLAY, Options};
use super::status::{Badge, diagnostics};
use crate::compare::{self, Old};
use crate::fight::{Difference, Fight};
use crate::kind::MonsterKind;
use crate::scenario::{Library, Scenario};
use crate::workbench::Workbench;

/// The scenarios of one state of the sheets. A monster's are read when they are first needed.
pub struct Scenarios {
    pub library: Library,
    /// The monster that the arguments name.
    pub chosen: Option<usize>,
    of_monsters: Vec<OnceLock<(Vec<Scenario>, Diagnostics)>>,
}

impl Scenarios {
    pub fn new(workbench: &Workbench, options: &Options) -> Self {
        Self {
            library: Library::new(workbench),
            chosen: options.setup.monster(workbench).ok().flatten(),
            of_monsters: workbench.model.monsters.iter().map(|_| OnceLock::new()).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub workbench: &'a Workbench<'a>,
    pub scenarios: &'a Scenarios,
    pub options: &'a Options,
    pub against: Option<&'a Old>,
    /// The save before this one, which `against` takes the place of.
    pub earlier: Option<(&'a Workbench<'a>, &'a Scenarios)>,
}

impl<'a> Source<'a> {
    /// Those that can be read, and the errors of the others.
    pub fn scenarios(self, kind: &MonsterKind) -> &'a (Vec<Scenario>, Diagnostics) {
        self.scenarios.of_monsters[kind.index].get_or_init(|| {
            let (mut scenarios, faults) = self.options.setup.scenarios(kind, &self.scenarios.library);
            if scenarios.is_empty() && !faults.has_errors() && self.scenarios.chosen == Some(kind.index) {
                scenarios.push(Scenario::none());
            }
            (scenarios, faults)
        })
    }

    /// What is amiss outside the sheets and any one monster's scenarios.
    pub fn notices(self) -> Diagnostics {
        let (Self { workbench, options: Options { setup, .. }, .. }, here) = (self, || Location::file("bt"));
        let mut notices = self.scenarios.library.strays.clone();
        notices.extend(workbench.staleness().map(|problem| Diagnostic::error(here(), problem)));
        notices.append(setup.monster(workbench).err().map(diagnostics).unwrap_or_default());
        if let Ok(Some((recording, mut takes))) = setup.recording(workbench) {
            takes.retain(|&take| workbench.is_recorded && !Arc::ptr_eq(&recording.takes[take].model, &workbench.model));
            let help = format!("`--take N` shows one of these:\n{}", recording.list(takes.iter().copied()));
            let others = Diagnostic::warning(here(), "some takes were recorded with other sheets").help(help);
            notices.extend((!takes.is_empty()).then_some(others));
        }
        notices
    }

    /// `--ticks`, if that is for this monster.
    pub fn ticks(self, kind: &MonsterKind) -> Option<u32> {
        self.options.setup.ticks.filter(|_| self.scenarios.chosen.is_none_or(|chosen| chosen == kind.index))
    }

    pub fn fight<'b>(self, kind: &'b MonsterKind<'b>, scenario: &'b Scenario) -> Fight<'b> {
        Fight::new(kind, scenario, self.options.setup.seed, self.length(kind, scenario))
    }

    fn length(self, kind: &MonsterKind, scenario: &Scenario) -> u32 {
        self.ticks(kind).unwrap_or_else(|| scenario.ticks(kind).min(LONGEST_REPLAY))
    }

    /// The first tick that differs from the fight as it was, and what `describe` makes of that fight.
    pub fn difference<T>(
        self,
        kind: &MonsterKind,
        scenario: &Scenario,
        describe: impl FnOnce(Fight) -> T,
    ) -> Option<(Difference, T)> {
        // A recording is compared with what it recorded.
        if scenario.is_recording() {
            return None;
        }
        let workbench = self.against.map(|old| &old.workbench).or(self.earlier.map(|(workbench, _)| workbench))?;
        let old = &MonsterKind::new(workbench, workbench.find_monster(&kind.monster.key)?);
        let was = match (self.against, self.earlier) {
            // The save may have changed the scenario too.
            (None, Some((_, scenarios))) => {
                Source { workbench, scenarios, ..self }.scenarios(old).0.iter().find(|it| it.name == scenario.name)?
            }
            _ => &compare::counterpart(scenario, old)?,
        };
        let ticks = self.length(kind, scenario);
        let before = || Fight::new(old, was, self.options.setup.seed, ticks);
        Some((Difference::first(before(), self.fight(kind, scenario))?, describe(before())))
    }

    pub fn badge(self, kind: &MonsterKind) -> Option<Badge> {
        let (scenarios, faults) = self.scenarios(kind);
        let fails = |scenario: &Scenario| {
            let mut fight = Fight::new(kind, scenario, self.options.setup.seed, scenario.tested_ticks(kind));
            iter::from_fn(|| fight.advance().then(|| fight.misses().next().is_some())).any(|misses| misses)
        };
        let differs = |scenario: &Scenario| self.difference(kind, scenario, |_| ()).is_some();
        if faults.has_errors() {
            Some(Badge::Error)
        } else if scenarios.iter().any(fails) {
            Some(Badge::Fails)
        } else {
            scenarios.iter().any(differs).then_some(Badge::Changed)
        }
    }
}
