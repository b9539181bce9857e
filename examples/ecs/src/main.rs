//! The sample game's monsters as components in hecs: `cargo run -p ecs`.
//!
//! An [`Agent`] is one monster with all its state, as plain data. The ECS owns it and a system ticks it, so there is no
//! `bt_runtime::World` here. That one ticks a large crowd faster, and only it has packs.

#[cfg(test)]
mod tests;

use bt_runtime::{Agent, AgentId, Event, EventKind, Events};
use generated::{Game, Mark, Monster};
use hecs::{Entity, World};

/// The game's own component, which the hero has too.
struct Health(i32);

fn main() {
    let (mut world, mut events) = (World::new(), Events::new());
    let hero = world.spawn((Health(500),));
    let grunt = spawn(&mut world, Monster::Grunt, 12.0, 7);

    let mut tick = 0;
    while world.contains(grunt) {
        if tick % 40 == 39 {
            hurt(&mut world, grunt, 30);
        }
        think(&mut world, &mut events);
        for event in events.drain() {
            println!("{tick:>4}  {:?}  {:?}", entity(event.agent), event.kind);
            react(&mut world, hero, event);
        }
        tick += 1;
    }
    for Health(hp) in world.query_mut::<&Health>() {
        println!("The hero has {hp} hp left");
    }
}

/// The agent takes its entity's id, so that each of its events leads back to the entity.
fn spawn(world: &mut World, monster: Monster, distance: f32, seed: u64) -> Entity {
    let entity = world.reserve_entity();
    let mut agent = Agent::<Game>::new(monster, seed).with_id(AgentId::from_bits(entity.to_bits().get()));
    agent.blackboard_mut().distance = distance;
    world.insert(entity, (agent, Health(monster.stats().max_hp))).expect("the entity is reserved");
    entity
}

fn entity(agent: AgentId) -> Entity {
    Entity::from_bits(agent.to_bits()).expect("`spawn` gives every agent an entity's id")
}

/// The system that ticks the agents. It copies in what they sense from the other components.
fn think(world: &mut World, events: &mut Events<Game>) {
    for (agent, &Health(hp)) in world.query_mut::<(&mut Agent<Game>, &Health)>() {
        let blackboard = agent.blackboard_mut();
        blackboard.hit = hp < blackboard.hp;
        blackboard.hp = hp;
        // These sheets leave nothing to Rust, so `()` will do for the leaves.
        agent.tick(&(), events);
    }
}

/// Carries out what an agent has decided.
fn react(world: &mut World, hero: Entity, event: Event<Game>) {
    match event.kind {
        // `damage` is the game's own column in `Actions`.
        EventKind::Mark { action, mark: Mark::Hit, .. } => hurt(world, hero, action.row().damage().unwrap_or(0)),
        EventKind::Despawn => world.despawn(entity(event.agent)).expect("an agent despawns once"),
        _ => {}
    }
}

fn hurt(world: &mut World, victim: Entity, damage: i32) {
    if let Ok(Health(hp)) = world.query_one_mut::<&mut Health>(victim) {
        *hp -= damage;
    }
}
