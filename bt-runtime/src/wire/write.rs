//! Encodes messages.

use alloc::vec::Vec;

use super::format::{message, tag, version};
use super::record::Record;
use crate::{AgentId, Event, EventKind, Named, Roster};

/// Appends one tick's message to `out`, from [`Event`]s or [`Record`]s. It allocates only where `out` must grow.
pub fn write_tick<G: Roster>(tick: u64, records: impl IntoIterator<Item: Into<Record<G>>>, out: &mut Vec<u8>) {
    out.extend([version::<G>(), message::TICK]);
    let mut writer = Writer { out, agent: None };
    writer.number(tick);
    for record in records {
        writer.record(record.into());
    }
    out.push(tag::END);
}

struct Writer<'a> {
    out: &'a mut Vec<u8>,
    /// That of the last record.
    agent: Option<AgentId>,
}

impl Writer<'_> {
    fn record<G: Roster>(&mut self, record: Record<G>) {
        match record {
            Record::Enter { agent, monster } => self.tagged(tag::ENTER, agent, &[index(monster)]),
            Record::Resume { agent, action, frame } => self.tagged(tag::RESUME, agent, &[index(action), frame]),
            Record::Event(Event { agent, kind }) => match kind {
                EventKind::Start { action } => self.tagged(tag::START, agent, &[index(action)]),
                EventKind::Mark { action, frame, mark } => {
                    self.tagged(tag::MARK, agent, &[index(action), frame, index(mark)]);
                }
                EventKind::Done { action, frame } => self.tagged(tag::DONE, agent, &[index(action), frame]),
                EventKind::Fail { action, frame } => self.tagged(tag::FAIL, agent, &[index(action), frame]),
                EventKind::Cancel { action, frame } => self.tagged(tag::CANCEL, agent, &[index(action), frame]),
                EventKind::Despawn => self.tagged(tag::DESPAWN, agent, &[]),
                EventKind::Speed { .. } | EventKind::Sync { .. } if version::<G>() == 1 => {}
                EventKind::Speed { action, percent } => {
                    self.tagged(tag::SPEED, agent, &[index(action), percent.into()])
                }
                EventKind::Sync { word, bits } => self.tagged(tag::SYNC, agent, &[word.into(), bits]),
            },
            Record::Numbers { .. } if version::<G>() == 1 => {}
            Record::Numbers { hash } => {
                self.out.push(tag::NUMBERS);
                self.out.extend(hash.to_le_bytes());
            }
        }
    }

    fn tagged(&mut self, tag: u8, agent: AgentId, numbers: &[u32]) {
        if self.agent.replace(agent) == Some(agent) {
            self.out.push(tag);
        } else {
            self.out.push(tag | tag::AGENT_FOLLOWS);
            // Each half of an id is small, though the whole is not.
            self.number(agent.to_bits() & u64::from(u32::MAX));
            self.number(agent.to_bits() >> 32);
        }
        for &number in numbers {
            self.number(number.into());
        }
    }

    /// Seven bits a byte, lowest first. The top bit says that more follow.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.out.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.out.push(number as u8);
    }
}

fn index(named: impl Named) -> u32 {
    named.index() as u32
}
