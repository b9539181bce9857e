//! The server's own explanation of an agent.

use bt_runtime::World;
use reloads::before::{Game, Monster};

use crate::fight::{assert_same, populate, tick, turn, weather};

#[test]
fn it_names_what_runs_what_holds_the_rest_back_and_their_cells() {
    let mut world = World::<Game>::new(1);
    let ogre = world.spawn(Monster::Ogre);
    world.update(ogre, |it| it.distance = 1.0);
    (0..3).for_each(|_| _ = tick(&mut world));
    world.update(ogre, |it| it.hp = 90);
    let expected = "\
Ogre, before its tick 3: hp 90, distance 1, hit false, mood Calm, target none, howls 0, clock 3, steps 0, armored true
> Brawl: what runs in it is locked until tick 10 (Patterns.csv!A2)
    Death: `hp <= 0` is false with hp 90 (Patterns.csv!D2)
    Enrage: is ready, and waits for the lock of Smash (Patterns.csv!B3)
    Hurt: `hit and not armored` is false with armored true, hit false (Patterns.csv!D4)
>   Smash: has run since tick 0 (Patterns.csv!B5)
>     Slam: plays frame 3, and its `frames` are `20` (Actions.csv!B2)
    Sweep: is delayed until tick 20 (Patterns.csv!K6)
    Rest: is ready, but doesn't outrank Smash (Patterns.csv!B7)
";
    assert_eq!(world.why(ogre, &weather(0)).unwrap(), expected);
    assert_eq!(world.agent(ogre).unwrap().why(&weather(0)), expected);
}

#[test]
fn asking_changes_nothing() {
    let (mut world, mut control) = (World::<Game>::new(0), World::<Game>::new(0));
    populate(&mut world, 2);
    populate(&mut control, 2);
    let asked = (0..150).flat_map(|_| {
        world.ids().for_each(|id| assert!(world.why(id, &weather(0)).unwrap().lines().count() > 1));
        turn(&mut world)
    });
    assert_same(&Vec::from_iter(asked), &Vec::from_iter((0..150).flat_map(|_| turn(&mut control))));
}
