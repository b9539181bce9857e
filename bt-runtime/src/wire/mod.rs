//! Events as compact messages, which the generated C# package reads.
//!
//! Any transport will do that delivers whole messages, reliably and in order. Each side first sends a [`hello`] and
//! checks the other's. The server then sends what [`write_tick`] writes, and may skip ticks on which nothing happens.
//!
//! ```
//! use bt_runtime::{Playable, World, wire};
//!
//! /// Ticks, and gives one message for the clients that are there and one for those that join now.
//! fn step<G: Playable<()>>(world: &mut World<G>) -> (Vec<u8>, Vec<u8>) {
//!     let (mut news, mut scene) = (Vec::new(), Vec::new());
//!     let tick = world.now();
//!     world.tick(&());
//!     wire::write_tick(tick, world.drain_events(), &mut news);
//!     let agents = world.ids().filter_map(|id| world.agent(id));
//!     wire::write_tick(tick, agents.flat_map(|agent| wire::enter(&agent, &())), &mut scene);
//!     (news, scene)
//! }
//! ```

mod read;
mod write;

use core::{fmt, iter};

pub use self::read::{check_hello, read_tick};
pub use self::write::{hello, write_tick};
use crate::{Agent, AgentId, Event, Playable, Roster};

/// The first byte of every message. `docs/client.md` has the layout, and `WireReader.cs` reads it too.
const VERSION: u8 = 1;

/// The second byte of every message.
mod message {
    pub const HELLO: u8 = 0;
    pub const TICK: u8 = 1;
}

/// The first byte of every record.
mod tag {
    pub const END: u8 = 0;
    pub const ENTER: u8 = 1;
    pub const RESUME: u8 = 2;
    pub const START: u8 = 3;
    pub const MARK: u8 = 4;
    pub const DONE: u8 = 5;
    pub const FAIL: u8 = 6;
    pub const CANCEL: u8 = 7;
    pub const DESPAWN: u8 = 8;
    /// Added to a tag whose agent is not that of the record before.
    pub const AGENT_FOLLOWS: u8 = 0x80;
}

/// One thing that a message tells the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the same throughout")]
pub enum Record<G: Roster> {
    /// An agent has spawned or come into view. This goes before all its other records.
    Enter { agent: AgentId, monster: G::Monster },
    /// An agent that has just entered is in mid-action, and played `frame` on the message's tick.
    Resume { agent: AgentId, action: G::Action, frame: u32 },
    /// An event of the tick. A `Despawn` made by hand takes an agent out of view.
    Event(Event<G>),
}

impl<G: Roster> From<Event<G>> for Record<G> {
    fn from(event: Event<G>) -> Self {
        Self::Event(event)
    }
}

/// The records that introduce an agent as its last tick left it. `leaves` only names their type.
///
/// For one that has had no tick they go before its first events. For any other they go in the message of its last
/// tick, in place of that tick's events.
pub fn enter<G: Playable<L>, L>(agent: &Agent<G>, leaves: &L) -> impl Iterator<Item = Record<G>> + use<G, L> {
    let id = agent.id();
    let playing = agent.playing(leaves).into_iter();
    iter::once(Record::Enter { agent: id, monster: agent.monster() })
        .chain(playing.map(move |(action, frame)| Record::Resume { agent: id, action, frame }))
}

/// Why a message was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are cut short, or are not the message that was expected.
    Malformed,
    /// The other side speaks this version of the format, which is not ours.
    Version(u8),
    /// The other side has other tables, with this hash.
    StaleTables(u64),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("the message is malformed"),
            Self::Version(theirs) => write!(f, "the message has version {theirs} of the wire format, not {VERSION}"),
            Self::StaleTables(theirs) => write!(f, "the other side was built from other sheets ({theirs:016x})"),
        }
    }
}

impl core::error::Error for Error {}
