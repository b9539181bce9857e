//! The boss as a programmer would write it without the generator. All emit the events that the generated one does.

mod body;
mod bonsai;
mod boxed;
mod machine;

use bt_runtime::Event;

use self::body::Body;
pub use self::bonsai::Bonsai;
pub use self::boxed::Boxed;
pub use self::machine::{PatternMachine, TreeMachine};
use crate::game::Game;
use crate::workload::{Crowd, Tally, feed};

/// The tick's number, and where its events go.
pub struct Clock {
    now: u32,
    events: Vec<Event<Game>>,
}

/// What decides for one boss.
pub trait Mind: Default + Send {
    /// Decides for one tick.
    fn tick(&mut self, body: &mut Body, clock: &mut Clock);
}

/// Bosses in an array.
pub struct Herd<M> {
    bosses: Vec<(Body, M)>,
    clock: Clock,
}

impl<M: Mind> Herd<M> {
    /// That many, before their first tick.
    pub fn new(agents: usize) -> Self {
        let bosses = (0..agents as u32).map(|id| (Body::new(id), M::default())).collect();
        Self { bosses, clock: Clock { now: 0, events: Vec::new() } }
    }
}

impl<M: Mind> Crowd for Herd<M> {
    fn feed(&mut self, tick: u32) {
        for (agent, (body, _)) in (0..).zip(&mut self.bosses) {
            feed(agent, tick, &mut body.hp, &mut body.distance);
        }
    }

    fn tick(&mut self, tick: u32) {
        self.clock.now = tick;
        for (body, mind) in &mut self.bosses {
            mind.tick(body, &mut self.clock);
            body.previous_hp = body.hp;
        }
    }

    fn drain(&mut self, tally: &mut Tally, tick: u32) {
        tally.count(tick, self.clock.events.drain(..));
    }
}
