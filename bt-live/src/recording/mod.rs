//! A recording: what went into the ticks of some agents, which is all that it takes to play them again.

mod answer;
mod edited;
mod format;
mod read;
mod recorder;
mod replay;
mod state;

use alloc::sync::Arc;
use alloc::vec::Vec;

use bt_rules::interpreter::{Agent, Event};
use bt_rules::model::{Constant, Model};
use serde::{Deserialize, Serialize};

pub use self::answer::{Answer, Effect, Question, Reply};
pub use self::format::is_recording;
pub use self::read::Error;
pub use self::recorder::Recorder;
pub use self::replay::Replay;

pub struct Recording {
    /// In the order in which they began.
    pub takes: Vec<Take>,
    /// Whether the file ends in a frame that is incomplete or damaged.
    pub cut: bool,
}

/// One agent under one set of sheets. A reload ends its take, and begins the next.
#[derive(Clone)]
pub struct Take {
    /// The bits of its id.
    pub agent: u64,
    pub monster: usize,
    pub model: Arc<Model>,
    /// The world's number for the first tick. The agent's own is `start.now`.
    pub world_tick: u64,
    /// With the game's writes for the first step in it.
    pub start: Agent,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub kind: StepKind,
    /// The variables that differ from what the last step left: the game's writes, the pack's values and its size.
    pub writes: Vec<(usize, Constant)>,
    /// In the order in which they were given.
    pub answers: Vec<Answer>,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepKind {
    Tick,
    /// Between ticks, the game despawned the agent.
    Despawn,
    /// Between ticks, what ran was halted: a reload had left it no place, or the agent left its pack.
    Halt,
    /// A tick under the sheets from before a reload, which only plays out a lock.
    Leaving,
}

impl StepKind {
    #[inline]
    pub fn is_tick(self) -> bool {
        matches!(self, Self::Tick | Self::Leaving)
    }
}
