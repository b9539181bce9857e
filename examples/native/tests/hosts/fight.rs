//! The examples' fight through the Rust API, printed as they print it.

use std::collections::BTreeMap;
use std::fmt::Write;

use bt_runtime::{EventKind, Named, PackId, Roster, World};
use monsters::{Action, Game, Monster};

struct Body {
    name: String,
    distance: f32,
    is_walking: bool,
}

pub fn fight(seed: u64, wolves: u8) -> String {
    let (mut world, mut log) = (World::<Game>::new(seed), String::new());
    let body = |name, distance| Body { name, distance, is_walking: false };
    let mut bodies = BTreeMap::from([(world.spawn(Monster::Ogre), body("Ogre".to_owned(), 19.0))]);
    for number in 1..=wolves {
        let wolf = world.spawn(Monster::Wolf);
        world.set_pack(wolf, Some(PackId(1)));
        bodies.insert(wolf, body(format!("Wolf{number}"), 9.0 * f32::from(number)));
    }
    for now in 0..60 * Game::TICK_RATE {
        for (&id, body) in &mut bodies {
            if body.is_walking {
                body.distance = (body.distance - 0.75).max(0.0);
            }
            world.update(id, |blackboard| {
                blackboard.distance = body.distance;
                if now % 10 == 0 && body.distance <= 5.0 {
                    blackboard.hp -= 90;
                    blackboard.hit = true;
                }
            });
        }
        world.tick(&());
        for event in world.drain_events() {
            let body = bodies.get_mut(&event.agent).unwrap();
            writeln!(log, "{now} {} {}", body.name, describe(event.kind)).unwrap();
            match event.kind {
                EventKind::Mark { action: Action::Stomp, .. } => body.distance += 9.0,
                EventKind::Start { action: Action::Chase } => body.is_walking = true,
                EventKind::Done { action: Action::Chase, .. } | EventKind::Cancel { action: Action::Chase, .. } => {
                    body.is_walking = false;
                }
                _ => {}
            }
        }
    }
    log
}

fn describe(kind: EventKind<Game>) -> String {
    match kind {
        EventKind::Start { action } => format!("start {} 0", action.name()),
        EventKind::Mark { action, frame, mark } => format!("mark {} {frame} {}", action.name(), mark.name()),
        EventKind::Done { action, frame } => format!("done {} {frame}", action.name()),
        EventKind::Fail { action, frame } => format!("fail {} {frame}", action.name()),
        EventKind::Cancel { action, frame } => format!("cancel {} {frame}", action.name()),
        EventKind::Despawn => "despawn".to_owned(),
        other => panic!("the examples don't know {other:?}"),
    }
}
