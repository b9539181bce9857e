//! Restoring under other sheets. `build/variants.rs` says how each game differs.

use bt_runtime::{Agent, EventKind, Events, Named, OnChange, Roster, SnapshotError, World};

use super::enums::Stance;
use super::{Action, Game, Monster, battle};

mod retuned {
    game!("retuned");
}

mod regrown {
    game!("regrown");
}

mod revised {
    game!("revised");
}

mod reduced {
    game!("reduced");
}

/// What each agent is playing, by name.
fn playing<G: bt_runtime::Playable<()>>(world: &World<G>, monster: &str) -> Vec<Vec<(&'static str, u32)>> {
    let agents = world.ids().filter_map(|id| world.agent(id)).filter(|agent| agent.monster().name() == monster);
    agents.map(|agent| agent.playing(&()).into_iter().map(|(action, frame)| (action.name(), frame)).collect()).collect()
}

fn refusal<G: Roster>(snapshot: &[u8]) -> String {
    World::<G>::restore(snapshot, OnChange::Refuse).unwrap_err().to_string()
}

#[test]
fn other_numbers_load_and_apply_at_once() {
    let world = battle();
    let retuned = World::<retuned::Game>::restore(&world.snapshot(), OnChange::Refuse).unwrap();
    assert_eq!(playing(&retuned, "Knight"), playing(&world, "Knight"));

    // A Slam has had 16 of its 20 frames when it is cut to 14.
    let (mut knight, mut events) = (Agent::<Game>::new(Monster::Knight, 0), Events::new());
    (0..16).for_each(|_| _ = knight.tick(&(), &mut events));
    assert_eq!(knight.playing(&()), [(Action::Slam, 15)]);
    let mut knight = Agent::<retuned::Game>::restore(&knight.snapshot(), OnChange::Refuse).unwrap();
    let mut events = Events::new();
    knight.tick(&(), &mut events);
    assert_eq!(events.as_slice()[0].kind, EventKind::Done { action: retuned::Action::Slam, frame: 16 });
    assert_eq!(knight.blackboard().hp, 100, "a new default leaves the value alone");
}

#[test]
fn another_tree_is_refused_or_restarts_alone() {
    let world = battle();
    assert!(refusal::<regrown::Game>(&world.snapshot()).contains("`Patrol`, the tree of `Hound`"));

    let mut regrown = World::<regrown::Game>::restore(&world.snapshot(), OnChange::Restart).unwrap();
    assert_eq!(playing(&regrown, "Knight"), playing(&world, "Knight"));
    assert_eq!(playing(&regrown, "Hound"), [[]; 3]);
    for id in world.ids() {
        let (old, new) = (world.blackboard(id).unwrap(), regrown.blackboard(id).unwrap());
        assert_eq!(
            (old.hp, old.distance, old.calls, world.pack(id)),
            (new.hp, new.distance, new.calls, regrown.pack(id))
        );
    }
    regrown.tick(&());
    assert_eq!(playing(&regrown, "Hound"), [[("Guard", 0)]; 3], "the cooldown of `Howl` is kept");
}

#[test]
fn other_variables_are_refused_or_matched_by_name() {
    let mut world = battle();
    let first = world.ids().next().unwrap();
    world.update(first, |blackboard| blackboard.stance = Stance::High);
    assert!(refusal::<revised::Game>(&world.snapshot()).contains("`armor` is new"));

    let revised = World::<revised::Game>::restore(&world.snapshot(), OnChange::Restart).unwrap();
    assert_eq!(playing(&revised, "Knight"), playing(&world, "Knight"));
    for id in world.ids() {
        let (old, new) = (world.blackboard(id).unwrap(), revised.blackboard(id).unwrap());
        assert_eq!((old.hp, old.stance.name(), 7), (new.hp, new.stance.name(), new.armor));
    }
    assert!(refusal::<Game>(&revised.snapshot()).contains("`armor` is gone"));
}

#[test]
fn a_monster_that_is_gone_is_named() {
    let restored = World::<reduced::Game>::restore(&battle().snapshot(), OnChange::Restart);
    assert_eq!(restored.unwrap_err(), SnapshotError::UnknownMonster("Hound".into()));
}
