//! What a tick's message is made of.

use core::iter;

use bt_rules::timing::Speed;

use crate::{Agent, AgentId, Event, EventKind, Playable, Roster};

/// One thing that a tick's message tells the client.
///
/// [`write_tick`](super::write_tick) takes plain [`Event`]s too. Records are for a message that also introduces
/// agents: collect those of [`enter`], and `Record::from` each event. [`read_tick`](super::read_tick) gives them back.
///
/// ```
/// use bt_runtime::wire::{self, Record};
/// use bt_runtime::{Playable, World};
///
/// /// Spawns a monster, ticks, and gives the message that tells of both.
/// fn summon<G: Playable<()>>(world: &mut World<G>, monster: G::Monster) -> Vec<u8> {
///     let (tick, id) = (world.now(), world.spawn(monster));
///     let mut records: Vec<Record<G>> = wire::enter(&world.agent(id).unwrap(), &()).collect();
///     world.tick(&());
///     records.extend(world.drain_events().map(Record::from));
///     let mut message = Vec::new();
///     wire::write_tick(tick, records, &mut message);
///     message
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record<G: Roster> {
    /// An agent has spawned or come into view. This goes before all its other records.
    Enter {
        /// Who it is.
        agent: AgentId,
        /// Its row of `Monsters`.
        monster: G::Monster,
    },
    /// An agent that has just entered is in mid-action. As with a `Start`, an [`EventKind::Speed`] may come first.
    Resume {
        /// Who is playing.
        agent: AgentId,
        /// What it is playing.
        action: G::Action,
        /// The ticks from the action's start to the message's tick.
        frame: u32,
    },
    /// An event of the tick. A `Despawn` made by hand takes an agent out of view.
    Event(Event<G>),
    /// The server has loaded a patch. Agents go on as they are. Version 1 has no such record, and leaves it out.
    Numbers {
        /// The hash of the client's data, as [`hello_with`](super::hello_with) takes it.
        hash: u64,
    },
}

impl<G: Roster> From<Event<G>> for Record<G> {
    fn from(event: Event<G>) -> Self {
        Self::Event(event)
    }
}

/// The records that introduce an agent as its last tick left it: its monster, its `sync` variables, and each running
/// action with its speed. `leaves` only names their type.
///
/// For one that has had no tick they go before its first events. For any other they go in the message of its last
/// tick, in place of that tick's events.
pub fn enter<G: Playable<L>, L>(agent: &Agent<G>, leaves: &L) -> impl Iterator<Item = Record<G>> + use<G, L> {
    let id = agent.id();
    let event = move |kind| Record::Event(Event::new(id, kind));
    // The values last sent, not the present ones: the next tick sends only what differs from those.
    let words = (0..).zip(G::synced(agent.blackboard()).to_vec());
    let actions = iter::zip(agent.playing(leaves), agent.speeds(leaves)).flat_map(move |((action, frame), percent)| {
        let speed = (percent != Speed::NORMAL.percent()).then(|| event(EventKind::Speed { action, percent }));
        speed.into_iter().chain([Record::Resume { agent: id, action, frame }])
    });
    iter::once(Record::Enter { agent: id, monster: agent.monster() })
        .chain(words.map(move |(word, bits)| event(EventKind::Sync { word, bits })))
        .chain(actions)
}
