//! A compiled game as the workbench plays it. It is compiled again after each edit of a sheet, so it stays small.

use std::marker::PhantomData;

use bt_rules::model::Constant;
use bt_rules::timing::Speed;
use bt_workbench::game::{AnyAgent, AnyEvent, AnyGame, AnyWorld, Decision, Moment, Verb};

use crate::trace::Note;
use crate::variable::Value;
use crate::{Agent, AgentId, EventKind, Events, Named, Playable, Threads, World};

pub struct Compiled<'a, G, L> {
    leaves: &'a L,
    game: PhantomData<G>,
}

impl<'a, G, L> Compiled<'a, G, L> {
    pub fn new(leaves: &'a L) -> Self {
        Self { leaves, game: PhantomData }
    }
}

impl<G: Playable<L>, L: Sync> AnyGame for Compiled<'_, G, L> {
    fn model(&self) -> &'static [u8] {
        G::model()
    }

    fn sheets(&self) -> Option<&'static str> {
        G::SHEETS
    }

    fn agent(&self, monster: usize, seed: u64) -> Box<dyn AnyAgent + '_> {
        let agent = Agent::<G>::new(G::Monster::ALL[monster], seed);
        let previous = *agent.blackboard();
        Box::new(Traced { agent, leaves: self.leaves, events: Events::new(), notes: Vec::new(), previous })
    }

    fn world(&self) -> Option<Box<dyn AnyWorld + '_>> {
        // The constant keeps every tree's vector path out of a designer's rebuilds.
        if const { cfg!(debug_assertions) } { None } else { Some(Box::new(Timed(World::<G>::new(0), self.leaves))) }
    }
}

struct Traced<'a, G: Playable<L>, L> {
    agent: Agent<G>,
    leaves: &'a L,
    events: Events<G>,
    notes: Vec<Note<G>>,
    previous: G::Blackboard,
}

impl<G: Playable<L>, L> AnyAgent for Traced<'_, G, L> {
    fn set(&mut self, variable: usize, value: Constant) {
        G::set(self.agent.blackboard_mut(), variable, value.into());
    }

    fn get(&self, variable: usize, moment: Moment) -> Option<Value> {
        let blackboard = match moment {
            Moment::Previous => &self.previous,
            Moment::Decision(index) => &self.notes[index].blackboard,
            Moment::After => self.agent.blackboard(),
        };
        G::get(blackboard, variable)
    }

    fn tick(&mut self, events: &mut Vec<AnyEvent>, decisions: &mut Vec<Decision>) {
        if let [.., root] = self.notes.as_slice() {
            self.previous = root.blackboard;
        }
        self.notes.clear();
        self.events.events.clear();
        self.agent.trace(self.leaves, &mut self.events, &mut self.notes);
        // `Sync` events are put in front after the notes have been taken, so these don't count them.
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
                EventKind::Despawn => return events.push(AnyEvent::Despawn),
                EventKind::Speed { percent, .. } => {
                    events.extend(Speed::from_percent(percent).map(AnyEvent::Speed));
                    continue;
                }
                EventKind::Sync { .. } => continue,
            };
            events.push(AnyEvent::Action { verb, action: action.index(), frame });
        }
    }
}

struct Timed<'a, G: Playable<L>, L>(World<G>, &'a L);

impl<G: Playable<L>, L: Sync> AnyWorld for Timed<'_, G, L> {
    fn spawn(&mut self, monster: usize) -> u64 {
        self.0.spawn(G::Monster::ALL[monster]).to_bits()
    }

    fn remove(&mut self, agent: u64) {
        self.0.take(AgentId::from_bits(agent));
    }

    fn write(&mut self, agent: u64, writes: &[(usize, Constant)]) {
        self.0.update(AgentId::from_bits(agent), |blackboard| {
            for &(variable, value) in writes {
                G::set(blackboard, variable, value.into());
            }
        });
    }

    fn tick(&mut self, threaded: bool) -> usize {
        let Self(world, leaves) = self;
        world.set_threads(if threaded { Threads::Always } else { Threads::One });
        world.tick(*leaves);
        world.drain_events().len()
    }
}
