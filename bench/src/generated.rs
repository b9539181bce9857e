//! Generated monsters, through the public API.

use bt_runtime::{Agent, AgentId, Events, Path, Threads, World};

use crate::games::{Perceiving, Terrain};
use crate::timing::Implementation;
use crate::workload::{Tally, perceive};

/// One world, whose inputs are written by pool.
pub struct ByPool<G: Perceiving> {
    world: World<G>,
    kinds: Vec<G::Monster>,
}

impl<G: Perceiving> ByPool<G> {
    /// The kinds are spawned in turn, as a zone would get them.
    pub fn new(kinds: &[G::Monster], agents: usize, path: Path, threads: Threads) -> Self {
        let mut world = World::new(0);
        world.set_path(path);
        world.set_threads(threads);
        for &kind in kinds.iter().cycle().take(agents) {
            world.spawn(kind);
        }
        Self { world, kinds: kinds.to_vec() }
    }

    /// Makes its agents the `first`th and following of a larger number, as far as the inputs can tell.
    pub fn write_inputs_from(&mut self, first: u32, tick: u32) {
        let stride = self.kinds.len() as u32;
        for (first, &kind) in (first..).zip(&self.kinds) {
            self.world.pool(kind).update(|index, blackboard| {
                let (hp, distance) = G::inputs(blackboard);
                perceive(first + index as u32 * stride, tick, hp, distance);
            });
        }
    }

    /// The world.
    pub fn world(&mut self) -> &mut World<G> {
        &mut self.world
    }
}

impl<G: Perceiving> Implementation for ByPool<G> {
    fn write_inputs(&mut self, tick: u32) {
        self.write_inputs_from(0, tick);
    }

    fn tick(&mut self, _: u32) {
        self.world.tick(&Terrain);
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        tally.count_all(tick, self.world.drain_events());
    }
}

/// Worlds with the same number of agents each, whose inputs are written by id.
pub struct ById<G: Perceiving> {
    worlds: Vec<World<G>>,
    ids: Vec<AgentId>,
}

impl<G: Perceiving> ById<G> {
    /// `kinds` has one for each agent, world by world.
    pub fn new(kinds: &[G::Monster], per_world: usize) -> Self {
        let mut ids = Vec::with_capacity(kinds.len());
        let world = |(seed, kinds): (u64, &[G::Monster])| {
            let mut world = World::new(seed);
            world.set_threads(Threads::One);
            ids.extend((0..).zip(kinds).filter_map(|(seed, &kind)| world.insert(Agent::new(kind, seed))));
            world
        };
        Self { worlds: (0..).zip(kinds.chunks(per_world)).map(world).collect(), ids }
    }
}

impl<G: Perceiving> Implementation for ById<G> {
    fn write_inputs(&mut self, tick: u32) {
        let per_world = self.ids.len() / self.worlds.len();
        for ((world, ids), first) in
            self.worlds.iter_mut().zip(self.ids.chunks(per_world)).zip((0..).step_by(per_world))
        {
            write_by_id(world, ids, first, tick);
        }
    }

    fn tick(&mut self, _: u32) {
        self.worlds.iter_mut().for_each(|world| world.tick(&Terrain));
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        self.worlds.iter_mut().for_each(|world| tally.count_all(tick, world.drain_events()));
    }
}

fn write_by_id<G: Perceiving>(world: &mut World<G>, ids: &[AgentId], first: u32, tick: u32) {
    for (agent, &id) in (first..).zip(ids) {
        world.update(id, |blackboard| {
            let (hp, distance) = G::inputs(blackboard);
            perceive(agent, tick, hp, distance);
        });
    }
}

/// The agents of [`ById`] in one plain array, with one buffer for their events.
pub struct LoneAgents<G: Perceiving> {
    agents: Vec<Agent<G>>,
    events: Events<G>,
}

impl<G: Perceiving> LoneAgents<G> {
    /// See [`ById::new`].
    pub fn new(kinds: &[G::Monster], per_world: usize) -> Self {
        let agent = |(index, &kind)| {
            let number = (index % per_world) as u64;
            Agent::new(kind, number).with_id(AgentId::from_bits(number))
        };
        Self { agents: kinds.iter().enumerate().map(agent).collect(), events: Events::new() }
    }
}

impl<G: Perceiving> Implementation for LoneAgents<G> {
    fn write_inputs(&mut self, tick: u32) {
        for (number, agent) in (0..).zip(&mut self.agents) {
            let (hp, distance) = G::inputs(agent.blackboard_mut());
            perceive(number, tick, hp, distance);
        }
    }

    fn tick(&mut self, _: u32) {
        self.agents.iter_mut().for_each(|agent| _ = agent.tick(&Terrain, &mut self.events));
    }

    fn read_events(&mut self, tick: u32, tally: &mut Tally) {
        tally.count_all(tick, self.events.drain());
    }
}
