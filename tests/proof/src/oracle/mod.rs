//! An interpreter of the model that follows the written rules and shares no code with the runtime's nodes.
//!
//! It makes no random draws, so it plays only the monsters that need none.

mod action;
mod mind;
mod node;
mod patterns;

use bt_rules::model::{Assignment, Constant};
use bt_runtime::{EventKind, Status};

use self::mind::Mind;
use self::node::Node;
use crate::random::{Game, Monster, Weather};

pub struct Oracle {
    mind: Mind,
    root: Node,
}

/// A write to a group variable, which waits for the end of the tick.
pub type Write = (usize, Assignment, Constant);

impl Oracle {
    pub fn new(monster: Monster) -> Self {
        let mut mind = Mind::new(monster);
        Self { root: Node::root(&mut mind), mind }
    }

    pub fn variables(&mut self) -> &mut [Constant] {
        self.mind.variables()
    }

    pub fn tick(&mut self, weather: &Weather) -> Status {
        self.mind.begin_tick(weather);
        let status = self.root.tick(&mut self.mind, None);
        if self.mind.despawning {
            self.despawn(weather);
        }
        self.mind.end_tick();
        status
    }

    pub fn despawn(&mut self, weather: &Weather) {
        self.mind.look_at(weather);
        self.root.halt(&mut self.mind);
        self.mind.events.push(EventKind::Despawn);
    }

    pub fn take_output(&mut self) -> (Vec<EventKind<Game>>, Vec<Write>) {
        (std::mem::take(&mut self.mind.events), std::mem::take(&mut self.mind.writes))
    }
}

pub fn apply(variables: &mut [Constant], (variable, how, value): Write) {
    use Constant::{Float, Int};
    variables[variable] = match (how, variables[variable], value) {
        (Assignment::Add, Int(old), Int(value)) => Int(old.saturating_add(value)),
        (Assignment::Add, Float(old), Float(value)) => Float(old + value),
        (Assignment::Subtract, Int(old), Int(value)) => Int(old.saturating_sub(value)),
        (Assignment::Subtract, Float(old), Float(value)) => Float(old - value),
        _ => value,
    };
}
