//! From a file to its takes, with every index checked.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use bt_rules::interpreter::{Event, Program};
use bt_rules::model::Model;

use super::format::{self, Entry, MAGIC, VERSION};
use super::state::fits;
use super::{Answer, Effect, Recording, Step, Take};
use crate::{codec, validate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    NoRecording,
    Version(u16),
    /// A frame that passes its checksum makes no sense.
    Corrupt,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRecording => f.write_str("this is not a recording"),
            Self::Version(version) => write!(f, "the recording has format version {version}, from a later release"),
            Self::Corrupt => f.write_str("the recording is corrupt"),
        }
    }
}

impl core::error::Error for Error {}

impl Recording {
    /// A file that is cut short anywhere gives what came before the cut, which may be no take at all.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let mut file = match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) {
            Some((&version, frames)) if u16::from_le_bytes(version) == VERSION => frames,
            Some((&version, _)) => return Err(Error::Version(u16::from_le_bytes(version))),
            None if format::header().starts_with(bytes) => return Ok(Self { takes: Vec::new(), cut: true }),
            None => return Err(Error::NoRecording),
        };
        let mut reader = Reader::default();
        while let Some(frame) = format::next_frame(&mut file) {
            let (tick, entries): (u64, Vec<Entry>) = codec::decode(frame).ok_or(Error::Corrupt)?;
            entries.into_iter().try_for_each(|entry| reader.add(tick, entry)).ok_or(Error::Corrupt)?;
        }
        Ok(Self { takes: reader.takes, cut: !file.is_empty() })
    }
}

#[derive(Default)]
struct Reader {
    takes: Vec<Take>,
    models: BTreeMap<usize, Arc<Model>>,
    /// By the number of the sheets, and the monster.
    programs: BTreeMap<(usize, usize), Arc<Program>>,
    /// The last take of each agent.
    latest: BTreeMap<u64, usize>,
}

impl Reader {
    fn add(&mut self, world_tick: u64, entry: Entry) -> Option<()> {
        match entry {
            Entry::Sheets { number, model } => {
                let model = Some((*model).into_owned()).filter(validate::is_valid)?;
                self.models.entry(number).or_insert(model.into());
            }
            Entry::Begin { agent, repeated: true, .. } if self.latest.contains_key(&agent) => {}
            Entry::Begin { agent, sheets, monster, state, .. } => {
                let model = self.models.get(&sheets).filter(|model| monster < model.monsters.len())?.clone();
                let program = self.programs.entry((sheets, monster));
                let start = state.agent(program.or_insert_with(|| Program::new(&model, monster).into()))?;
                self.latest.insert(agent, self.takes.len());
                self.takes.push(Take { agent, monster, model, world_tick, start, steps: Vec::new() });
            }
            Entry::Step { agent, step } => {
                let take = &mut self.takes[*self.latest.get(&agent)?];
                take.steps.push(Some(step.into_owned()).filter(|step| step_fits(&take.model, step))?);
            }
        }
        Some(())
    }
}

fn step_fits(model: &Model, step: &Step) -> bool {
    step.writes.iter().all(|&(variable, value)| fits(model, variable, value))
        && step.answers.iter().all(|answer| answer_fits(model, answer))
        && step.events.iter().all(|&event| event_fits(model, event))
}

fn answer_fits(model: &Model, answer: &Answer) -> bool {
    let effect_fits = |effect: &Effect| match *effect {
        Effect::Set(variable, value) => fits(model, variable, value),
        Effect::Share(write) => fits(model, write.variable, write.value),
        Effect::Event(event) => event_fits(model, event),
        Effect::CooldownGroup { group, .. } => group < model.cooldown_groups.len(),
        Effect::Despawn | Effect::LockedUntil(_) | Effect::Flags(_) => true,
    };
    answer.question.name(model, answer.index).is_some() && answer.effects.iter().all(effect_fits)
}

fn event_fits(model: &Model, event: Event) -> bool {
    use Event::*;
    match event {
        Mark { action, mark, .. } => action < model.actions.len() && mark < model.marks.len(),
        Start { action } | Done { action, .. } | Fail { action, .. } | Cancel { action, .. } | Speed { action, .. } => {
            action < model.actions.len()
        }
        Despawn | Sync { .. } => true,
    }
}
