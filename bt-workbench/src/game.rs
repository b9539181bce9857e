//! A game that can be played, behind traits that name none of its types.

use bt_rules::model::{Body, Constant, Model};
use bt_rules::timing::Speed;
use bt_rules::trace::Finding;
use bt_rules::{Status, Value};

/// A compiled game. Monsters, actions, marks and variables go by their index in its model.
pub trait AnyGame: Sync {
    fn model(&self) -> &'static [u8];
    fn sheets(&self) -> Option<&'static str>;
    fn agent(&self, monster: usize, seed: u64) -> Box<dyn AnyAgent + '_>;
    /// An empty world, in a release build.
    fn world(&self) -> Option<Box<dyn AnyWorld + '_>>;
}

/// One agent whose ticks are traced: compiled, interpreted, or played from a recording.
pub trait AnyAgent {
    fn set(&mut self, variable: usize, value: Constant);
    fn get(&self, variable: usize, moment: Moment) -> Option<Value>;
    fn tick(&mut self, events: &mut Vec<AnyEvent>, decisions: &mut Vec<Decision>);

    /// Answers in place of Rust. A condition holds with `Success`.
    fn stand_in(&mut self, _part: RustPart, _answer: Status) {}

    /// Promises that only the root's answer will be asked for as a [`Moment::Decision`].
    fn skip_values(&mut self) {}
}

/// Something that the sheets leave to Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RustPart {
    Condition(usize),
    Action(usize),
    Tree(usize),
}

impl RustPart {
    pub fn all(model: &Model) -> impl Iterator<Item = Self> + Clone {
        let conditions = (0..model.conditions.len()).filter(|&it| model.conditions[it].when.is_none());
        let actions = (0..model.actions.len()).filter(|&it| model.actions[it].code);
        let trees = (0..model.trees.len()).filter(|&it| matches!(model.trees[it].body, Body::Rust(_)));
        conditions.map(Self::Condition).chain(actions.map(Self::Action)).chain(trees.map(Self::Tree))
    }

    pub fn name(self, model: &Model) -> &str {
        match self {
            Self::Condition(it) => &model.conditions[it].name,
            Self::Action(it) => &model.actions[it].name,
            Self::Tree(it) => &model.trees[it].name,
        }
    }

    /// An answer as a scenario spells it.
    pub fn spell(self, answer: Status) -> &'static str {
        match (self, answer) {
            (Self::Condition(_), Status::Success) => "true",
            (Self::Condition(_), _) => "false",
            _ => status_name(answer),
        }
    }
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Running => "running",
        Status::Success => "success",
        Status::Failure => "failure",
    }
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
    Action {
        verb: Verb,
        action: usize,
        frame: u32,
    },
    /// Of the start that follows.
    Speed(Speed),
    /// The tick's events so far are of the game's doing, and came before it.
    HaltedByGame,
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
