//! However agents are stored, their order is that of a list for each kind.

use bt_runtime::{AgentId, Named, World};
use fastrand::Rng;

use super::{Game, Monster, variables};

#[test]
fn agents_keep_their_order_and_their_variables_while_kinds_grow_and_shrink() {
    let mut rng = Rng::with_seed(crate::fight::seed());
    for limit in [10, 28, 31, 40, 100] {
        let (mut world, mut lists) = (World::<Game>::new(0), vec![Vec::<(AgentId, i32)>::new(); Monster::ALL.len()]);
        for step in 0..3000 {
            let kind = rng.usize(..lists.len());
            let (list, grows) = (&mut lists[kind], step / 750 % 2 == 0);
            if list.len() < limit && rng.f64() < if grows { 0.9 } else { 0.1 } {
                let id = world.spawn(Monster::ALL[kind]);
                world.set(id, variables::number, step);
                list.push((id, step));
            } else if !list.is_empty() {
                let (id, number) = list.swap_remove(rng.usize(..list.len()));
                assert_eq!(world.take(id).unwrap().blackboard().number, number);
            }
            let pool = world.pool(Monster::ALL[kind]);
            assert!(pool.ids().zip(pool.blackboards().map(|it| it.number)).eq(list.iter().copied()));
            let all = world.ids().map(|id| (id, world.get(id, variables::number).unwrap()));
            assert!(all.eq(lists.iter().flatten().copied()));
        }
    }
}
