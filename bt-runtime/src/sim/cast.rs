//! The game's compiled monsters, behind an interface that names none of its types.

use std::marker::PhantomData;

use bt_codegen::model::Constant;

use super::crowd::Crowd;
use crate::trace::{Finding, Note};
use crate::variable::Value;
use crate::{Agent, EventKind, Events, Named, Playable, World};

/// A game. Monsters, actions, marks and variables go by their index in its model.
pub trait Cast: Sync {
    fn model(&self) -> &'static [u8];
    fn sheets(&self) -> Option<&'static str>;
    fn actor(&self, monster: usize, seed: u64) -> Box<dyn Actor + '_>;
    /// An empty world, in a release build.
    fn crowd(&self) -> Option<Box<dyn Crowd + '_>>;
}

/// One agent whose ticks are traced.
pub trait Actor {
    fn set(&mut self, variable: usize, value: Constant);
    fn get(&self, variable: usize, moment: Moment) -> Option<Value>;
    fn tick(&mut self, events: &mut Vec<Happening>, decisions: &mut Vec<Decision>);
}

/// A point in time around the latest tick.
#[derive(Clone, Copy)]
pub enum Moment {
    /// What `prev` read.
    Previous,
    Decision(usize),
    After,
}

/// A [`Note`] without its variables.
#[derive(Clone, Copy, PartialEq)]
pub struct Decision {
    pub node: usize,
    pub finding: Finding,
    /// How many of the tick's events came before it.
    pub events: usize,
}

#[derive(Clone, Copy)]
pub enum Happening {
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

pub struct Compiled<'a, G, L> {
    leaves: &'a L,
    game: PhantomData<G>,
}

impl<'a, G, L> Compiled<'a, G, L> {
    pub fn new(leaves: &'a L) -> Self {
        Self { leaves, game: PhantomData }
    }
}

impl<G: Playable<L>, L: Sync> Cast for Compiled<'_, G, L> {
    fn model(&self) -> &'static [u8] {
        G::model()
    }

    fn sheets(&self) -> Option<&'static str> {
        G::SHEETS
    }

    fn actor(&self, monster: usize, seed: u64) -> Box<dyn Actor + '_> {
        let agent = Agent::<G>::new(G::Monster::ALL[monster], seed);
        let previous = *agent.blackboard();
        Box::new(Traced { agent, leaves: self.leaves, events: Events::new(), notes: Vec::new(), previous })
    }

    fn crowd(&self) -> Option<Box<dyn Crowd + '_>> {
        // The constant keeps every tree's vector path out of a designer's rebuilds.
        if const { cfg!(debug_assertions) } { None } else { Some(Box::new((World::<G>::new(0), self.leaves))) }
    }
}

struct Traced<'a, G: Playable<L>, L> {
    agent: Agent<G>,
    leaves: &'a L,
    events: Events<G>,
    notes: Vec<Note<G>>,
    previous: G::Blackboard,
}

impl<G: Playable<L>, L> Actor for Traced<'_, G, L> {
    fn set(&mut self, variable: usize, value: Constant) {
        G::set(self.agent.blackboard_mut(), variable, to_value(value));
    }

    fn get(&self, variable: usize, moment: Moment) -> Option<Value> {
        let blackboard = match moment {
            Moment::Previous => &self.previous,
            Moment::Decision(index) => &self.notes[index].blackboard,
            Moment::After => self.agent.blackboard(),
        };
        G::get(blackboard, variable)
    }

    fn tick(&mut self, events: &mut Vec<Happening>, decisions: &mut Vec<Decision>) {
        if let [.., root] = self.notes.as_slice() {
            self.previous = root.blackboard;
        }
        self.notes.clear();
        self.events.events.clear();
        self.agent.trace(self.leaves, &mut self.events, &mut self.notes);
        for note in self.notes.as_slice() {
            decisions.push(Decision { node: note.node as usize, finding: note.finding, events: note.events });
        }
        for event in self.events.as_slice() {
            let (verb, action, frame) = match event.kind {
                EventKind::Start { action } => (Verb::Start, action, 0),
                EventKind::Mark { action, frame, mark } => (Verb::Mark(mark.index()), action, frame),
                EventKind::Done { action, frame } => (Verb::Done, action, frame),
                EventKind::Fail { action, frame } => (Verb::Fail, action, frame),
                EventKind::Cancel { action, frame } => (Verb::Cancel, action, frame),
                EventKind::Despawn => return events.push(Happening::Despawn),
            };
            events.push(Happening::Action { verb, action: action.index(), frame });
        }
    }
}

pub fn to_value(constant: Constant) -> Value {
    match constant {
        Constant::Int(value) => Value::Int(value),
        Constant::Float(value) => Value::Float(value),
        Constant::Bool(value) => Value::Bool(value),
        Constant::Member(_, member) => Value::Member(member as u32),
    }
}
