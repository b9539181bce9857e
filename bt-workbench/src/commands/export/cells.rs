//! The cells of a scenario that is made from a fight.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use bt_live::recording::{Question, Reply};
use bt_rules::Status;
use bt_rules::model::Model;
use bt_sheets::formula::print_constant;

use crate::fight::{Event, Fight};
use crate::game::{RustPart, Verb};
use crate::kind::MonsterKind;
use crate::recording;
use crate::scenario::Scenario;
use crate::table::{inert, write_csv};

/// In the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Variable(usize),
    Rust(RustPart),
    Expect,
    Recording,
}

/// The filled cells of each column, by tick.
#[derive(Clone, Default)]
pub struct Cells(BTreeMap<Column, BTreeMap<u32, String>>);

impl Cells {
    /// The fight's writes, and a claim for each action that starts or ends.
    pub fn of(fight: &mut Fight) -> Self {
        let (model, mut cells) = (fight.kind.model, Self::default());
        while fight.advance() {
            for &(variable, value) in &fight.writes {
                cells.set(Column::Variable(variable), fight.tick, print_constant(model, value));
            }
            let (starts, ends): (Vec<_>, Vec<_>) = fight
                .events
                .iter()
                .filter(|it| !matches!(it.verb, Verb::Mark(_)))
                .partition(|it| it.verb == Verb::Start);
            let is_over = |action: usize| {
                !starts.iter().any(|it: &&Event| it.action == action)
                    && !fight.playing.iter().any(|it| it.action == action)
            };
            let name = |action: usize| Some(&model.actions[action].name).filter(|name| !name.contains(';'));
            let over =
                ends.iter().filter(|it| is_over(it.action)).filter_map(|it| Some(format!("not {}", name(it.action)?)));
            let claims = starts.iter().filter_map(|it| name(it.action).cloned()).chain(over);
            let claims = Vec::from_iter(claims.chain(fight.despawned.then(|| "despawn".into())));
            if !claims.is_empty() {
                cells.set(Column::Expect, fight.tick, claims.join("; "));
            }
        }
        cells
    }

    /// Adds a column for each part in Rust, with the answers that change something.
    pub fn with_answers(mut self, kind: &MonsterKind, scenario: &Scenario) -> Self {
        let Some(take) = scenario.recorded.as_ref().map(|it| &it.take) else { return self };
        self.0.extend(kind.rust_parts().into_iter().map(|part| (Column::Rust(part), BTreeMap::new())));
        let mut conditions = BTreeMap::new();
        for (tick, steps) in (take.start.now..u32::MAX).zip(recording::ticks(take)) {
            for answer in steps.iter().flat_map(|step| &step.answers) {
                let part = match answer.question {
                    Question::Condition if conditions.insert(answer.index, answer.reply) == Some(answer.reply) => {
                        continue;
                    }
                    Question::Condition => RustPart::Condition(answer.index),
                    _ if !matches!(answer.reply, Reply::Success | Reply::Failure) => continue,
                    Question::TickAction => RustPart::Action(answer.index),
                    Question::TickTree => RustPart::Tree(answer.index),
                    _ => continue,
                };
                self.set(Column::Rust(part), tick, part.spell(Status::from(answer.reply)).into());
            }
        }
        self
    }

    pub fn set(&mut self, column: Column, tick: u32, text: String) {
        self.0.entry(column).or_default().insert(tick, text);
    }

    pub fn csv(&self, model: &Model) -> io::Result<Vec<u8>> {
        let heading = |column: &Column| match *column {
            Column::Variable(variable) => &model.variables[variable].name,
            Column::Rust(part) => part.name(model),
            Column::Expect => "expect",
            Column::Recording => "recording",
        };
        let headings = Vec::from_iter(["tick"].into_iter().chain(self.0.keys().map(heading)).map(inert));
        let ticks = BTreeSet::from_iter(self.0.values().flat_map(BTreeMap::keys));
        let rows = ticks.into_iter().map(|tick| {
            let cells = self.0.values().map(|column| column.get(tick).map_or(String::new(), |text| inert(text)));
            [tick.to_string()].into_iter().chain(cells).collect()
        });
        let mut bytes = Vec::new();
        write_csv(&headings, rows.collect(), &mut bytes)?;
        Ok(bytes)
    }
}
