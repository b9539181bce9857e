//! The arena, played as its server plays it.

use bt_runtime::{AgentId, EventKind};

use crate::arena::Arena;
use crate::field::{Field, Player, Point};
use crate::sheets::{Action, Game, Mark, Monster};

/// One player at the origin, and a monster to the east.
fn duel(monster: Monster, x: f32, pillars: &[Point]) -> (Arena, AgentId) {
    let players = vec![Player::new("Ada", Point::new(0.0, 0.0))];
    let mut arena = Arena::new(Field { players, pillars: pillars.to_vec() }, 0);
    let id = arena.spawn(monster, Point::new(x, 0.0));
    (arena, id)
}

fn play(arena: &mut Arena, ticks: u32) -> Vec<EventKind<Game>> {
    (0..ticks).flat_map(|_| arena.tick().to_vec()).map(|event| event.kind).collect()
}

#[test]
fn a_monster_chases_only_while_it_sees_a_player() {
    let (mut arena, goblin) = duel(Monster::Goblin, 10.0, &[Point::new(5.0, 0.0)]);
    assert_eq!(play(&mut arena, 10), [EventKind::Start { action: Action::Idle }]);

    arena.field.players[0].at = Point::new(10.0, 8.0);
    assert!(play(&mut arena, 10).contains(&EventKind::Start { action: Action::Chase }));
    let at = arena.monsters.blackboard(goblin).unwrap().position();
    assert!(at.distance(Point::new(10.0, 10.0 * Monster::Goblin.stats().speed)) < 0.001, "it is at {at:?}");

    arena.field.players[0].at = Point::new(0.0, -2.0);
    let gives_up = [EventKind::Cancel { action: Action::Chase, frame: 10 }, EventKind::Start { action: Action::Idle }];
    assert_eq!(play(&mut arena, 10), gives_up);
}

#[test]
fn a_swing_lands_although_the_monster_is_hurt_in_its_wind_up() {
    // The troll swings on tick 25, shortly before the player's strike on tick 30.
    let (mut arena, troll) = duel(Monster::Troll, 4.45, &[]);
    let expected = [
        EventKind::Start { action: Action::Chase },
        EventKind::Done { action: Action::Chase, frame: 25 },
        EventKind::Start { action: Action::Swing },
        EventKind::Mark { action: Action::Swing, frame: 12, mark: Mark::Hit },
        EventKind::Cancel { action: Action::Swing, frame: 14 },
        EventKind::Start { action: Action::Flinch },
    ];
    assert_eq!(play(&mut arena, 40), expected);
    assert_eq!(arena.monsters.blackboard(troll).unwrap().hp, 75);
    assert_eq!(arena.field.players[0].hp, 180);
}

#[test]
fn the_players_win_the_skirmish_but_are_hurt() {
    let mut arena = crate::skirmish();
    let despawns = play(&mut arena, 900).into_iter().filter(|&kind| kind == EventKind::Despawn).count();
    assert_eq!((despawns, arena.monsters.len()), (3, 0));
    assert!(arena.field.players.iter().all(|player| (1..200).contains(&player.hp)));
}
