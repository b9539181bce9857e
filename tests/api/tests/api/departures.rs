//! What is left of an agent that has despawned.

use bt_runtime::World;
use game::{Game, Monster, OpenField};

#[test]
fn the_departed_are_kept_for_one_tick_in_the_order_of_their_events() {
    let mut world = World::<Game>::new(0);
    let wolves = [3.0, 4.0, 5.0].map(|distance| {
        let wolf = world.spawn(Monster::Wolf);
        world.update(wolf, |it| (it.hp, it.distance) = (0, distance));
        (wolf, distance)
    });
    (0..=10).for_each(|_| world.tick(&OpenField));
    assert!(world.is_empty());
    assert!(world.departed().iter().map(|wolf| (wolf.id(), wolf.blackboard().distance)).eq(wolves));
    assert_eq!(world.insert(world.departed()[0]), None);
    world.tick(&OpenField);
    assert!(world.departed().is_empty());
}

#[test]
fn one_that_the_game_ends_is_kept_through_the_next_tick() {
    let mut world = World::<Game>::new(0);
    let wolf = world.spawn(Monster::Wolf);
    assert!(world.despawn(wolf, &OpenField));
    for _ in 0..2 {
        assert!(world.departed().iter().map(|it| (it.id(), it.is_despawned())).eq([(wolf, true)]));
        world.tick(&OpenField);
    }
    assert!(world.departed().is_empty());
}
