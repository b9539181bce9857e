//! What outlasts a change of an agent's tree: the names of its running actions, and the words of memory that have keys.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;

use bt_rules::timing::Speed;
use serde::{Deserialize, Serialize};

use crate::body::Body;
use crate::interrupt::{Ended, Play, between_ticks, plays};
use crate::{Agent, Events, Named, Roster};

/// Numbers the actions that a snapshot names.
pub struct ActionNames {
    pub names: Vec<String>,
    numbers: BTreeMap<TypeId, Option<usize>>,
}

impl ActionNames {
    pub fn new() -> Self {
        Self { names: Vec::new(), numbers: BTreeMap::new() }
    }

    /// `None` for an action that is a type of the game's own.
    fn number<G: Roster>(&mut self, action: TypeId) -> Option<usize> {
        *self.numbers.entry(action).or_insert_with(|| {
            self.names.push(G::action_of_type(action)?.name().into());
            Some(self.names.len() - 1)
        })
    }
}

/// One agent's actions, by their numbers among the snapshot's names.
#[derive(Default, Serialize, Deserialize)]
pub struct Activity {
    /// Each with its first tick and its speed.
    pub(super) running: Vec<(usize, u32, u16)>,
    pub(super) ended: Vec<Ended<usize>>,
}

impl Activity {
    pub fn of<G: Roster>(agent: &Agent<G>, names: &mut ActionNames) -> Self {
        let running = |it: Play<TypeId>| Some((names.number::<G>(it.action)?, it.start, it.speed.percent()));
        let running = plays::<G>(agent.brain).into_iter().filter_map(running).collect();
        let ended = |Ended { action, frame, owed }: Ended<G::Action>| {
            Some(Ended { action: names.number::<G>(G::ACTION_TYPES[action.index()])?, frame, owed })
        };
        Self { running, ended: agent.ended.as_ref().iter().copied().flatten().filter_map(ended).collect() }
    }

    /// The running actions that the sheets still have. `None` if one has an impossible speed.
    pub fn plays<A: Copy>(&self, actions: &[Option<A>]) -> Option<Vec<Play<A>>> {
        let known =
            self.running.iter().filter_map(|&(action, start, speed)| Some(((*actions.get(action)?)?, start, speed)));
        known.map(|(action, start, speed)| Some(Play { action, start, speed: Speed::from_percent(speed)? })).collect()
    }

    pub fn ended<A: Copy>(&self, actions: &[Option<A>]) -> Vec<Ended<A>> {
        let known = |&Ended { action, frame, owed }: &Ended<usize>| {
            Some(Ended { action: (*actions.get(action)?)?, frame, owed })
        };
        self.ended.iter().filter_map(known).collect()
    }
}

/// How the memory of a changed tree follows from the saved one.
pub enum Memory {
    /// Format version 1 has no keys.
    Lost,
    Matched {
        saved_words: usize,
        /// For each word, the saved one with its key.
        sources: Vec<Option<usize>>,
    },
}

impl Memory {
    pub fn matched(saved: &[Option<u64>], keys: &[Option<u64>]) -> Self {
        let positions =
            BTreeMap::from_iter(saved.iter().zip(0..).filter_map(|(&key, position)| Some((key?, position))));
        let sources = keys.iter().map(|&key| positions.get(&key?).copied()).collect();
        Self::Matched { saved_words: saved.len(), sources }
    }

    /// Fills in a new brain from the bytes of the saved one, which end with its memory.
    pub fn restore<G: Roster>(
        &self,
        saved: &[u8],
        body: &mut Body<G>,
        brain: &mut G::AnyBrain,
        stats: &G::Stats,
    ) -> Option<()> {
        G::set_flags(&mut body.blackboard, 0);
        let Self::Matched { saved_words, sources } = self else {
            // Timers start on an agent's tick 0.
            body.header.now = 0;
            G::group_timers_mut(&mut body.blackboard).fill(0);
            return Some(());
        };
        let words = saved.as_rchunks().1;
        let words = &words[words.len().checked_sub(*saved_words)?..];
        between_ticks(body, brain, stats, &mut Events::new(), &mut |cx| {
            // A `first_delay` that is new counts from now.
            let blackboard = cx.blackboard;
            cx.reset_all();
            cx.blackboard = blackboard;
            for (word, source) in cx.memory.iter_mut().zip(sources) {
                *word = source.map_or(*word, |source| u32::from_le_bytes(words[source]));
            }
        });
        Some(())
    }
}
