//! What a server reads and writes between ticks.

use bt_runtime::{AgentId, EventKind, Events, FromRow, OnChange, World};

use super::tokens::{Action, Game, Monster, Spells, pack, play, variables};

#[test]
fn one_variable_is_read_and_written_by_id_and_a_group_one_for_the_pack() {
    for columns in [false, true] {
        let (mut world, [first, second]) = pack(columns, [0, 0]);
        assert!(world.set(first, variables::target, 77) && world.set(first, variables::tokens, 5));
        let read = |id| (world.get(id, variables::target), world.get(id, variables::tokens));
        assert_eq!([read(first), read(second)], [(Some(77), Some(5)), (Some(0), Some(5))]);
        assert_eq!(world.update(second, |it| std::mem::replace(&mut it.tokens, 6)), Some(5));
        world.pool(Monster::Guard).update(|_, it| it.tokens += 1);
        assert_eq!(world.blackboard(first).unwrap().tokens, 8);

        world.take(first);
        assert!(!world.set(first, variables::order, 1) && world.get(first, variables::order).is_none());
    }
}

#[test]
fn clocks_flags_and_the_size_of_a_pack_are_kept_for_sleepers() {
    for columns in [false, true] {
        let (mut world, [striker, sleeper, leaver]) = pack(columns, [1, 0, 0]);
        play(&mut world, 1);
        world.update(striker, |it| (it.armored, it.order) = (false, 0));
        assert_eq!(world.get(striker, variables::armored), Some(true), "the game only reads a flag");
        play(&mut world, 1);
        assert_eq!(world.get(striker, variables::was_armored), Some(false));
        play(&mut world, 8);
        assert_eq!(world.get(striker, variables::was_armored), Some(true));
        assert_eq!((world.get(sleeper, variables::clock), world.get(sleeper, variables::allies)), (Some(10), Some(3)));

        let mut copy = world.agent(leaver).unwrap();
        copy.tick(&Spells::default(), &mut Events::new());
        world.set_pack(leaver, None);
        play(&mut world, 1);
        let allies = [sleeper, leaver].map(|id| world.get(id, variables::allies).unwrap());
        assert_eq!((allies, copy.blackboard().allies), ([2, 1], 1));
    }
}

#[test]
fn the_game_can_spawn_while_it_reads_its_own_buffer() {
    let (mut world, [ended, summoner]) = pack(false, [0, 4]);
    let (leaves, mut events) = (Spells::default(), Events::new());
    world.despawn(ended, &leaves);
    world.tick_into(&leaves, &mut events);
    let summon = EventKind::Start { action: Action::Summon };
    assert!(events.as_slice().iter().map(|event| event.kind).eq([EventKind::Despawn, summon]));
    for _ in events.drain().filter(|event| event.kind == summon) {
        let minion = world.spawn(Monster::from_row(Monster::Captain.row().minion().unwrap()));
        assert_eq!(world.monster(minion), Some(Monster::Guard));
    }
    assert_eq!((world.len(), play(&mut world, 0)), (2, vec![]));

    let allocations =
        allocation_counter::measure(|| assert!(world.playing(summoner, &leaves).eq([(Action::Summon, 0)])));
    assert_eq!((allocations.count_total, world.playing(ended, &leaves).next()), (0, None));
}

#[test]
fn the_id_of_a_world_with_another_seed_is_refused() {
    let [mut here, mut there] = [1, 2].map(World::<Game>::new);
    let (own, foreign) = (here.spawn(Monster::Guard), there.spawn(Monster::Guard));
    let restored = World::<Game>::restore(&here.snapshot(), OnChange::Refuse).unwrap();
    for world in [&here, &restored] {
        assert!(world.contains(own) && !world.contains(foreign) && !there.contains(world.ids().next().unwrap()));
        assert!(world.contains(AgentId::from_bits(foreign.to_bits())), "a number doesn't say where it is from");
    }
}

#[test]
fn seeds_that_are_made_of_two_counters_are_told_apart() {
    let seeds = (0..12).flat_map(|zone| (0..12).map(move |instance| zone << 32 | instance)).chain([u64::MAX]);
    let mut worlds = Vec::from_iter(seeds.map(World::<Game>::new));
    for id in Vec::from_iter(worlds.iter_mut().map(|world| world.spawn(Monster::Guard))) {
        assert_eq!(worlds.iter().filter(|world| world.contains(id)).count(), 1);
    }
}
