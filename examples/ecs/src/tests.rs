//! Agents that the ECS owns.

use bt_runtime::{EventKind, Events};
use generated::{Action, Game, Monster};
use hecs::World;

use crate::{Health, entity, hurt, react, spawn, think};

#[test]
fn events_lead_back_to_their_entities() {
    let (mut world, mut events) = (World::new(), Events::new());
    let hero = world.spawn((Health(500),));
    let [near, doomed] = [1.0, 50.0].map(|distance| spawn(&mut world, Monster::Grunt, distance, 0));
    hurt(&mut world, doomed, Monster::Grunt.stats().max_hp);

    let mut blows = 0;
    for _ in 0..60 {
        think(&mut world, &mut events);
        for event in events.drain() {
            if let EventKind::Mark { action: Action::Slash, .. } = event.kind {
                assert_eq!(entity(event.agent), near);
                blows += 1;
            }
            react(&mut world, hero, event);
        }
    }
    assert!(blows > 0 && world.contains(near) && !world.contains(doomed));
    assert_eq!(world.get::<&Health>(hero).unwrap().0, 500 - blows * Action::Slash.row().damage().unwrap());
}

#[test]
fn an_agent_has_the_events_that_it_would_have_in_the_managers_world() {
    let (mut world, mut events) = (World::new(), Events::new());
    let ogre = spawn(&mut world, Monster::Ogre, 15.0, 7);
    let mut managed = bt_runtime::World::<Game>::new(7);
    let twin = managed.spawn(Monster::Ogre);
    managed.update(twin, |blackboard| blackboard.distance = 15.0);

    for tick in 0..1000 {
        if tick % 25 == 0 {
            hurt(&mut world, ogre, 100);
            managed.update(twin, |blackboard| (blackboard.hp, blackboard.hit) = (blackboard.hp - 100, true));
        }
        think(&mut world, &mut events);
        managed.tick(&());
        assert!(events.drain().map(|it| it.kind).eq(managed.drain_events().map(|it| it.kind)), "on tick {tick}");
    }
    assert!(managed.is_empty(), "the ogre outlived the test");
}
