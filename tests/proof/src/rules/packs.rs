//! Group variables, on a tree that runs `total += number; last = number; seen = total`.

use bt_rules::random::mix;
use bt_runtime::{AgentId, PackId, World};

use super::{Game, Monster};

fn wolf(world: &mut World<Game>, number: i32, pack: Option<u64>) -> AgentId {
    let id = world.spawn(Monster::Wolf);
    world.update(id, |blackboard| blackboard.number = number);
    world.set_pack(id, pack.map(PackId));
    id
}

fn seen_total_last(world: &World<Game>, id: AgentId) -> [i32; 3] {
    let blackboard = world.blackboard(id).unwrap();
    [blackboard.seen, blackboard.total, blackboard.last]
}

#[test]
fn a_tick_reads_the_one_before_additions_add_up_and_the_last_write_wins() {
    let mut world = World::new(0);
    let wolves = [(1, Some(7)), (10, Some(8)), (100, Some(7)), (1000, None)];
    let wolves = wolves.map(|(number, pack)| wolf(&mut world, number, pack));
    world.tick(&());
    world.tick(&());
    let expected = [[101, 202, 100], [10, 20, 10], [101, 202, 100], [1000, 2000, 1000]];
    assert_eq!(wolves.map(|id| seen_total_last(&world, id)), expected);
}

#[test]
fn a_leaver_keeps_the_values_and_an_empty_pack_forgets_them() {
    let mut world = World::new(0);
    let [leaver, stayer] = [1, 10].map(|number| wolf(&mut world, number, Some(7)));
    world.tick(&());
    world.set_pack(leaver, None);
    world.tick(&());
    assert_eq!([leaver, stayer].map(|id| seen_total_last(&world, id)), [[11, 12, 1], [11, 21, 10]]);

    world.despawn(stayer, &());
    let founder = wolf(&mut world, 5, Some(7));
    assert_eq!(seen_total_last(&world, founder), [0, 0, 0]);
}

#[test]
fn a_change_reaches_every_member_whoever_has_joined_or_left() {
    let mut world = World::new(0);
    let wolves = Vec::from_iter((0..40).map(|number| wolf(&mut world, number, None)));
    for step in 0..500 {
        let (mover, pack) = (wolves[mix(1, step) as usize % wolves.len()], mix(2, step) % 12);
        world.set_pack(mover, (pack > 1).then_some(PackId(pack)));
        world.tick(&());
        for (number, &id) in (0..).zip(&wolves) {
            let shares = |&(_, &other): &(i32, &AgentId)| world.pack(other) == world.pack(id);
            let last = world.pack(id).and((0..).zip(&wolves).filter(shares).last()).map_or(number, |it| it.0);
            assert_eq!(world.blackboard(id).unwrap().last, last, "step {step}");
        }
    }
}
