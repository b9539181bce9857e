//! What a reload changes, and what it keeps.

use bt_runtime::live::Patch;
use bt_runtime::{Agent, AgentId, Events, PackId, Path, Playable, Threads, World};
use reloads::before::{Action, Game, Monster};
use reloads::{Weather, after};

use crate::fight::{self, assert_same, populate, tick, turns, weather};
use crate::sheets::Sheets;

pub fn edited(old: &str, new: &str) -> Vec<u8> {
    Sheets::of("before").with(old, new).patch()
}

/// An ogre that has played the frames 0 and 1 of `Slam`.
pub fn slamming() -> (World<Game>, AgentId) {
    let mut world = World::<Game>::new(1);
    let ogre = world.spawn(Monster::Ogre);
    world.update(ogre, |it| it.distance = 1.0);
    assert_eq!(timeline(&mut world, 2), ["0 start Slam 0"]);
    (world, ogre)
}

pub fn timeline<G: Playable<Weather>>(world: &mut World<G>, ticks: usize) -> Vec<String> {
    (0..ticks).flat_map(|_| tick(world)).map(|line| format!("{} {}", line.tick, line.text)).collect()
}

#[test]
fn monsters_spawned_after_a_reload_fight_as_in_a_new_build() {
    let mut built = World::<after::Game>::new(5);
    populate(&mut built, 20);
    let expected = turns(&mut built, 400);
    for (path, threads) in
        [(Path::Vector, Threads::One), (Path::Vector, Threads::Always), (Path::Ordinary, Threads::One)]
    {
        let mut world = World::<Game>::new(5);
        world.set_path(path);
        world.set_threads(threads);
        world.force_columns();
        let report = world.reload(&Sheets::of("after").patch()).unwrap();
        assert_eq!(report.monsters, [Monster::Ogre, Monster::Wolf, Monster::Sentry]);
        assert_eq!(report.interpreted, [Monster::Ogre, Monster::Wolf]);
        populate(&mut world, 20);
        assert_eq!(world.interpreted(), 40);
        assert_same(&turns(&mut world, 400), &expected);
    }
}

#[test]
fn an_edit_that_decides_nothing_leaves_a_running_fight_as_it_is() {
    let (mut world, mut control) = (World::<Game>::new(2), World::<Game>::new(2));
    populate(&mut world, 15);
    populate(&mut control, 15);
    let patches = [edited("distance <= reach", "reach >= distance"), Sheets::of("before").patch()];
    for round in 0..12 {
        assert_same(&turns(&mut world, 23), &turns(&mut control, 23));
        world.reload(&patches[round % 2]).unwrap();
        assert_eq!(world.interpreted(), if round % 2 == 0 { world.len() } else { 0 });
    }
}

#[test]
fn only_the_monsters_whose_rules_change_are_interpreted() {
    let mut world = World::<Game>::new(0);
    populate(&mut world, 2);
    let report = world.reload(&edited("Howl,10,3", "Howl,14,3")).unwrap();
    assert_eq!(world.interpreted(), 2);
    let line = "changed monsters: Wolf; changed tables: Actions; interpreted: Wolf; client data: changed";
    assert_eq!(report.to_string(), line);
    assert_ne!(world.client_hash(), World::<Game>::new(0).client_hash());

    let report = world.reload(&edited("Wolf,Hunt,60", "Wolf,Hunt,75")).unwrap();
    assert_eq!((report.monsters, report.interpreted, world.interpreted()), (vec![Monster::Wolf], vec![], 0));
    let veteran = world.pool(Monster::Wolf).ids().next().unwrap();
    let wolves = [veteran, world.spawn(Monster::Wolf)];
    assert_eq!(wolves.map(|id| world.blackboard(id).unwrap().hp), [60, 75]);
}

#[test]
fn a_running_action_keeps_its_lock_and_then_the_monster_is_compiled_again() {
    let (mut world, ogre) = slamming();
    world.reload(&edited("Ogre,Brawl,300,3,8", "Ogre,Brawl,300,3,18")).unwrap();
    world.update(ogre, |it| it.hp = 0);
    assert_eq!(world.interpreted(), 1);
    assert_eq!(timeline(&mut world, 9), ["10 cancel Slam 10", "10 start Die 0"]);
    assert_eq!(world.interpreted(), 0);
}

#[test]
fn a_pattern_that_is_deleted_plays_out_its_lock_and_gets_its_end() {
    let (mut world, ogre) = slamming();
    world.reload(&edited(",Smash,1,InReach,\"Slam, Swipe\",,10,,45,,,,2\n", "")).unwrap();
    assert_eq!(world.agent(ogre).unwrap().playing(&weather(0)), [(Action::Slam, 1)]);
    assert_eq!(timeline(&mut world, 9), ["10 cancel Slam 10", "10 start Idle 0"]);
}

#[test]
fn cooldowns_and_uses_are_kept_by_name() {
    let (mut world, ogre) = slamming();
    world.update(ogre, |it| it.hp = 100);
    assert!(timeline(&mut world, 30).contains(&"10 start Roar 0".into()));
    let row = "Brawl,Taunt,2,distance > 50,Howl,,,,5,,,3,\nBrawl,Death";
    world
        .reload(&Sheets::of("before").with("Brawl,Death", row).with("InReach and Sees", "false and Sees").patch())
        .unwrap();
    let starts = timeline(&mut world, 30).into_iter().filter(|it| it.contains("start Slam") || it.contains("Roar"));
    assert_eq!(Vec::from_iter(starts), ["45 start Slam 0"]);
}

#[test]
fn one_patch_serves_many_worlds_and_leaves_the_others_alone() {
    let patch = Patch::<Game>::load(&edited("Ogre,Brawl,300", "Ogre,Brawl,900")).unwrap();
    let mut worlds = Vec::from_iter((0..50).map(World::<Game>::new));
    worlds[1..].iter_mut().for_each(|world| _ = world.apply(&patch));
    let hp = worlds.iter_mut().map(|world| {
        let ogre = world.spawn(Monster::Ogre);
        (world.blackboard(ogre).unwrap().hp, world.patch().is_some())
    });
    assert_eq!(Vec::from_iter(hp), [vec![(300, false)], vec![(900, true); 49]].concat());
}

#[test]
fn an_interpreted_agent_that_is_taken_gives_its_pack_the_token_back() {
    let (mut world, ogre) = slamming();
    let wolf = world.spawn(Monster::Wolf);
    [ogre, wolf].into_iter().for_each(|id| _ = world.set_pack(id, Some(PackId(1))));
    world.reload(&edited("Slam,20,windup,,,,,", "Slam,20,windup,,,,,howls += 5")).unwrap();
    assert_eq!(world.take(ogre).unwrap().playing(&weather(0)), []);
    assert_eq!((world.blackboard(wolf).unwrap().howls, tick(&mut world)[0].text.as_str()), (5, "cancel Slam 2"));
}

#[test]
fn an_agent_on_its_own_takes_a_patch_as_one_in_a_world_does() {
    let patch = Patch::<Game>::load(&Sheets::of("after").patch()).unwrap();
    for monster in [Monster::Ogre, Monster::Wolf, Monster::Sentry] {
        let (mut world, mut events) = (World::<Game>::new(9), Events::new());
        let id = world.spawn(monster);
        let mut agent = Agent::<Game>::new(monster, 9);
        for tick in 0..150 {
            if tick == 3 {
                world.apply(&patch);
                agent.apply(&patch);
            }
            let write = |it: &mut reloads::before::Blackboard| {
                (it.distance, it.hit, it.hp) = (1.0, tick % 9 == 8, 25 - tick / 40)
            };
            world.update(id, write);
            write(agent.blackboard_mut());
            agent.tick(&weather(tick as u64), &mut events);
            let alone = Vec::from_iter(events.drain().map(|event| fight::describe(event.kind)));
            assert_eq!(
                alone,
                Vec::from_iter(fight::tick(&mut world).into_iter().map(|line| line.text)),
                "{monster} {tick}"
            );
        }
    }
}

#[test]
fn an_agent_that_moves_to_another_world_takes_on_its_sheets() {
    let (mut world, ogre) = slamming();
    world.reload(&edited("Slam,20,windup", "Slam,30,windup")).unwrap();
    let mut other = World::<Game>::new(4);
    other.reload(&edited("Swipe,12,4", "Swipe,9,4")).unwrap();
    other.insert(world.take(ogre).unwrap()).unwrap();
    let ends = timeline(&mut other, 29).into_iter().filter(|line| line.contains("done"));
    assert_eq!(Vec::from_iter(ends), ["18 done Slam 20", "27 done Swipe 9"]);
    assert_eq!(world.interpreted(), 0);
}

#[test]
fn a_crowd_that_threads_share_fights_as_the_compiled_one_does() {
    let mut worlds = [(); 2].map(|()| World::<Game>::new(6));
    worlds.iter_mut().for_each(|world| populate(world, 900));
    let [world, control] = &mut worlds;
    world.set_threads(Threads::Always);
    world.reload(&edited("distance <= reach", "reach >= distance")).unwrap();
    let ids = Vec::from_iter(world.ids());
    ids.iter().step_by(500).for_each(|&id| assert!(world.record(id)));
    for &id in ids.iter().step_by(101) {
        assert!(world.despawn(id, &weather(0)) && control.despawn(id, &weather(0)));
        assert_same(&turns(world, 1), &turns(control, 1));
    }
}

#[test]
fn an_agent_on_its_own_outlives_its_patch() {
    let (mut world, ogre) = slamming();
    world.reload(&edited("Swipe,12,4", "Swipe,9,4")).unwrap();
    let (mut agent, mut events) = (world.take(ogre).unwrap(), Events::new());
    drop(world);
    (0..28).for_each(|_| _ = agent.tick(&weather(0), &mut events));
    assert!(events.drain().any(|event| fight::describe(event.kind) == "done Swipe 9"));
}
