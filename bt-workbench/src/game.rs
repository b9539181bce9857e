//! A game that can be played, behind traits that name none of its types.

use bt_rules::Value;
use bt_rules::model::Constant;
use bt_rules::trace::Finding;

/// A game. Monsters, actions, marks and variables go by their index in its model.
pub trait AnyGame: Sync {
    fn model(&self) -> &'static [u8];
    fn sheets(&self) -> Option<&'static str>;
    fn agent(&self, monster: usize, seed: u64) -> Box<dyn AnyAgent + '_>;
    /// An empty world, in a release build.
    fn world(&self) -> Option<Box<dyn AnyWorld + '_>>;
}

/// One agent whose ticks are traced.
pub trait AnyAgent {
    fn set(&mut self, variable: usize, value: Constant);
    fn get(&self, variable: usize, moment: Moment) -> Option<Value>;
    fn tick(&mut self, events: &mut Vec<AnyEvent>, decisions: &mut Vec<Decision>);
}

/// Many agents whose ticks are timed. Each goes by the bits of its id.
pub trait AnyWorld: Send {
    fn spawn(&mut self, monster: usize) -> u64;
    fn remove(&mut self, agent: u64);
    fn write(&mut self, agent: u64, writes: &[(usize, Constant)]);
    /// Gives the number of events.
    fn tick(&mut self, threaded: bool) -> usize;
}

/// A point in time around the latest tick.
#[derive(Clone, Copy)]
pub enum Moment {
    /// What `prev` read.
    Previous,
    Decision(usize),
    After,
}

/// What a node found on the latest tick.
#[derive(Clone, Copy, PartialEq)]
pub struct Decision {
    pub node: usize,
    pub finding: Finding,
    /// How many of the tick's events came before it.
    pub events: usize,
}

#[derive(Clone, Copy)]
pub enum AnyEvent {
    Action { verb: Verb, action: usize, frame: u32 },
    Despawn,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Start,
    Mark(usize),
    Done,
    Fail,
    Cancel,
}

impl Verb {
    pub fn is_ending(self) -> bool {
        matches!(self, Self::Done | Self::Fail | Self::Cancel)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Mark(_) => "mark",
            Self::Done => "done",
            Self::Fail => "fail",
            Self::Cancel => "cancel",
        }
    }
}
