//! Ids and pools.

use bt_runtime::{AgentId, OnChange, PackId, World};

use super::{Game, Monster};

#[test]
fn a_stale_id_is_refused_after_its_slot_is_used_again_and_after_a_snapshot() {
    let mut world = World::<Game>::new(0);
    let mut stale = vec![AgentId::default(), AgentId::from_bits(u64::MAX)];
    let mut living = Vec::new();
    for round in 0..60 {
        living.extend([Monster::Wolf, Monster::Gambler].map(|monster| (world.spawn(monster), monster)));
        let (gone, _) = living.swap_remove(round * 7 % living.len());
        assert!(if round % 2 == 0 { world.despawn(gone, &()) } else { world.take(gone).is_some() });
        stale.push(gone);
        if round % 10 == 0 {
            world = World::restore(&world.snapshot(), OnChange::Refuse).unwrap();
        }
        for &id in &stale {
            assert!(!world.contains(id) && !world.despawn(id, &()) && !world.set_pack(id, Some(PackId(1))));
            assert!(world.blackboard(id).is_none() && world.update(id, |_| ()).is_none());
            assert!(world.agent(id).is_none() && world.take(id).is_none() && world.monster(id).is_none());
        }
        assert!(living.iter().all(|&(id, monster)| world.monster(id) == Some(monster)));
        assert_eq!(world.len(), living.len());
    }
}

#[test]
fn a_pool_is_written_in_the_order_of_its_ids() {
    let mut world = World::<Game>::new(0);
    let bystander = world.spawn(Monster::Gambler);
    let wolves: Vec<_> = (0..4300).map(|_| world.spawn(Monster::Wolf)).collect();
    wolves.iter().step_by(100).for_each(|&id| _ = world.despawn(id, &()));
    // The first chunk is then written agent by agent, and the second in blocks.
    world.set_pack(wolves[1], Some(PackId(1)));

    let mut pool = world.pool(Monster::Wolf);
    let (ids, numbers): (Vec<_>, Vec<_>) = pool.ids().zip(1..).unzip();
    pool.write(&numbers, |blackboard| &mut blackboard.number);
    pool.update(|position, blackboard| blackboard.roll = blackboard.number + position as i32);

    assert_eq!(ids.len(), 4257);
    for (id, number) in ids.into_iter().zip(numbers) {
        let blackboard = world.blackboard(id).unwrap();
        assert_eq!((blackboard.number, blackboard.roll), (number, 2 * number - 1));
    }
    assert_eq!(world.blackboard(bystander).unwrap().number, 0);
}

#[test]
#[should_panic = "one value for each"]
fn a_pool_refuses_too_few_values() {
    let mut world = World::<Game>::new(0);
    world.spawn(Monster::Wolf);
    world.pool(Monster::Wolf).write(&[], |blackboard| &mut blackboard.number);
}
