//! Decodes messages, trusting none of their bytes.

use alloc::vec::Vec;

use super::{Error, Record, VERSION, message, tag};
use crate::{AgentId, Event, EventKind, Named, Roster};

/// Checks that the other side's [`hello`](super::hello) has our version and our tables.
pub fn check_hello<G: Roster>(bytes: &[u8]) -> Result<(), Error> {
    let hash = Reader::open(bytes, message::HELLO)?.0.try_into().map_err(|_| Error::Malformed)?;
    match u64::from_le_bytes(hash) {
        hash if hash == G::CLIENT_HASH => Ok(()),
        hash => Err(Error::StaleTables(hash)),
    }
}

/// The tick and the records of a message from [`write_tick`](super::write_tick).
pub fn read_tick<G: Roster>(bytes: &[u8]) -> Result<(u64, Vec<Record<G>>), Error> {
    let mut reader = Reader::open(bytes, message::TICK)?;
    let tick = reader.number()?;
    let (mut records, mut agent) = (Vec::new(), None);
    while reader.0 != [tag::END] {
        let tag = reader.byte()?;
        if tag & tag::AGENT_FOLLOWS != 0 {
            agent = Some(AgentId::from_bits(u64::from(reader.small()?) | u64::from(reader.small()?) << 32));
        }
        records.push(reader.record(tag & !tag::AGENT_FOLLOWS, agent.ok_or(Error::Malformed)?)?);
    }
    Ok((tick, records))
}

/// The bytes that are left.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn open(bytes: &'a [u8], expected: u8) -> Result<Self, Error> {
        match bytes {
            [VERSION, kind, body @ ..] if *kind == expected => Ok(Self(body)),
            [] | [VERSION, ..] => Err(Error::Malformed),
            [version, ..] => Err(Error::Version(*version)),
        }
    }

    fn record<G: Roster>(&mut self, tag: u8, agent: AgentId) -> Result<Record<G>, Error> {
        let kind = match tag {
            tag::ENTER => return Ok(Record::Enter { agent, monster: self.named()? }),
            tag::RESUME => return Ok(Record::Resume { agent, action: self.named()?, frame: self.small()? }),
            tag::START => EventKind::Start { action: self.named()? },
            tag::MARK => EventKind::Mark { action: self.named()?, frame: self.small()?, mark: self.named()? },
            tag::DONE => EventKind::Done { action: self.named()?, frame: self.small()? },
            tag::FAIL => EventKind::Fail { action: self.named()?, frame: self.small()? },
            tag::CANCEL => EventKind::Cancel { action: self.named()?, frame: self.small()? },
            tag::DESPAWN => EventKind::Despawn,
            _ => return Err(Error::Malformed),
        };
        Ok(Event::new(agent, kind).into())
    }

    fn named<T: Named>(&mut self) -> Result<T, Error> {
        T::ALL.get(self.small()? as usize).copied().ok_or(Error::Malformed)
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
        self.0.split_off_first().copied().ok_or(Error::Malformed)
    }
}
