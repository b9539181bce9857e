//! Times the interpreter's untraced tick against the compiled ordinary tick, with the same events.

use std::sync::Arc;

use bench::game::{Action, Game, Monster};
use bench::generated::ByPool;
use bench::timing::{Implementation, Part, interleave};
use bench::workload::{Tally, perceive};
use bt_rules::interpreter::{Agent, Event, Output, Program};
use bt_rules::model::{Constant, Model};
use bt_runtime::{AgentId, EventKind, Named, Path, Roster, Threads};

const AGENTS: usize = 1024;

struct Interpreted {
    agents: Vec<Agent>,
    /// The variables `hp` and `distance`.
    inputs: [usize; 2],
    out: Output,
    /// The agent of each event.
    senders: Vec<AgentId>,
}

impl Interpreted {
    fn new(model: &Arc<Model>, monster: Monster) -> Self {
        let program = Arc::new(Program::new(model, monster.index()));
        let variable = |name| model.variables.iter().position(|it| it.name == name).expect("the boss has it");
        let agents = vec![Agent::new(&program, 0); AGENTS];
        Self { agents, inputs: ["hp", "distance"].map(variable), out: Output::default(), senders: Vec::new() }
    }
}

impl Implementation for Interpreted {
    fn write_inputs(&mut self, tick: u32) {
        for (number, agent) in (0..).zip(&mut self.agents) {
            if let Ok([Constant::Int(hp), Constant::Float(distance)]) = agent.variables.get_disjoint_mut(self.inputs) {
                perceive(number, tick, hp, distance);
            }
        }
    }

    fn tick(&mut self, _: u32) {
        for (number, agent) in (0..).zip(&mut self.agents) {
            agent.tick(&mut (), &mut self.out);
            self.senders.resize(self.out.events.len(), AgentId::from_bits(number));
        }
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        for (agent, event) in self.senders.drain(..).zip(self.out.events.drain(..)) {
            let kind = match event {
                Event::Start { action } => EventKind::<Game>::Start { action: Action::ALL[action] },
                Event::Done { action, frame } => EventKind::Done { action: Action::ALL[action], frame },
                Event::Cancel { action, frame } => EventKind::Cancel { action: Action::ALL[action], frame },
                other => unreachable!("the boss has no {other:?}"),
            };
            tally.count(tick, bt_runtime::Event::new(agent, kind));
        }
    }
}

fn main() {
    let model = postcard::from_bytes(Game::model()).expect("the generator wrote it");
    for monster in [Monster::TreeBoss, Monster::PatternBoss] {
        let mut compiled = ByPool::<Game>::new(&[monster], AGENTS, Path::Ordinary, Threads::One);
        let [compiled, interpreted] = interleave(
            AGENTS,
            200,
            [("compiled", &mut compiled), ("interpreted", &mut Interpreted::new(&model, monster))],
        );
        println!(
            "{monster}: {:.0} ns interpreted, {:.1} ns compiled, {:.1} times as long",
            interpreted.of(Part::TICK),
            compiled.of(Part::TICK),
            compiled.speedup_over(&interpreted, Part::TICK)
        );
    }
}
