//! Decodes a tick's message, trusting none of its bytes.

use alloc::vec::Vec;

use bt_rules::timing::Speed;

use super::error::Error;
use super::format::{body, message, tag, version};
use super::record::Record;
use crate::{AgentId, Event, EventKind, Named, Roster};

/// The tick and the records of a message from [`write_tick`](super::write_tick).
pub fn read_tick<G: Roster>(bytes: &[u8]) -> Result<(u64, Vec<Record<G>>), Error> {
    let mut reader = Reader { bytes: body::<G>(bytes, message::TICK)?, agent: None, words: sync_words::<G>() };
    let tick = reader.number()?;
    let mut records = Vec::new();
    while reader.bytes != [tag::END] {
        records.push(reader.record()?);
    }
    Ok((tick, records))
}

/// Every monster has the same number.
fn sync_words<G: Roster>() -> usize {
    G::Monster::ALL.first().map_or(0, |&monster| G::synced(&G::blackboard(G::stats(monster))).len())
}

struct Reader<'a> {
    /// Those that are left.
    bytes: &'a [u8],
    /// That of the last record.
    agent: Option<AgentId>,
    /// How many words the `sync` variables take.
    words: usize,
}

impl Reader<'_> {
    fn record<G: Roster>(&mut self) -> Result<Record<G>, Error> {
        let tag = self.byte()?;
        if tag == tag::NUMBERS && version::<G>() > 1 {
            return Ok(Record::Numbers { hash: self.hash()? });
        }
        if tag & tag::AGENT_FOLLOWS != 0 {
            self.agent = Some(AgentId::from_bits(u64::from(self.small()?) | u64::from(self.small()?) << 32));
        }
        let agent = self.agent.ok_or(Error::Malformed)?;
        let kind = match tag & !tag::AGENT_FOLLOWS {
            tag::ENTER => return Ok(Record::Enter { agent, monster: self.named()? }),
            tag::RESUME => return Ok(Record::Resume { agent, action: self.named()?, frame: self.small()? }),
            tag::START => EventKind::Start { action: self.named()? },
            tag::MARK => EventKind::Mark { action: self.named()?, frame: self.small()?, mark: self.named()? },
            tag::DONE => EventKind::Done { action: self.named()?, frame: self.small()? },
            tag::FAIL => EventKind::Fail { action: self.named()?, frame: self.small()? },
            tag::CANCEL => EventKind::Cancel { action: self.named()?, frame: self.small()? },
            tag::DESPAWN => EventKind::Despawn,
            tag::SPEED if version::<G>() > 1 => EventKind::Speed { action: self.named()?, percent: self.percent()? },
            tag::SYNC => EventKind::Sync { word: self.word()?, bits: self.small()? },
            _ => return Err(Error::Malformed),
        };
        Ok(Event::new(agent, kind).into())
    }

    fn named<T: Named>(&mut self) -> Result<T, Error> {
        T::ALL.get(self.small()? as usize).copied().ok_or(Error::Malformed)
    }

    fn percent(&mut self) -> Result<u16, Error> {
        self.number()?.try_into().ok().and_then(Speed::from_percent).map(Speed::percent).ok_or(Error::Malformed)
    }

    fn word(&mut self) -> Result<u16, Error> {
        self.number()?.try_into().ok().filter(|&word| usize::from(word) < self.words).ok_or(Error::Malformed)
    }

    fn hash(&mut self) -> Result<u64, Error> {
        let (&hash, rest) = self.bytes.split_first_chunk().ok_or(Error::Malformed)?;
        self.bytes = rest;
        Ok(u64::from_le_bytes(hash))
    }

    fn small(&mut self) -> Result<u32, Error> {
        self.number()?.try_into().map_err(|_| Error::Malformed)
    }

    /// Up to 63 bits, which fit C#'s `long`.
    fn number(&mut self) -> Result<u64, Error> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Error::Malformed)
    }

    fn byte(&mut self) -> Result<u8, Error> {
        self.bytes.split_off_first().copied().ok_or(Error::Malformed)
    }
}
